//! The native part of the Python package. `python/shaderc_rs` gives it its types and its friendly forms.
//!
//! Each function takes its options as JSON, and gives each shader's output with the rest of the result as JSON.

mod includes;
mod stack;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use pyo3::exceptions::PyValueError;
    use pyo3::prelude::*;
    use pyo3::pybacked::PyBackedBytes;
    use pyo3::types::PyBytes;
    use serde_json::{Value, json};
    use shaderc_rs::script::{self, Outcome};
    use shaderc_rs::{CompileOptions, Compiler, Error, Output, Source};

    use crate::includes::{Callback, Request};
    use crate::stack;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// A name, the contents, and perhaps a stage.
    #[derive(FromPyObject)]
    struct Shader(String, PyBackedBytes, Option<String>);

    impl Shader {
        fn source(&self) -> shaderc_rs::Result<Source<'_>> {
            let Self(name, text, stage) = self;
            script::source(name, text, stage.as_deref())
        }
    }

    /// The options as JSON, whether to reflect, and perhaps an include callback.
    #[derive(FromPyObject)]
    struct Options(String, bool, Option<Py<PyAny>>);

    type Answer<'py> = (Vec<Option<Bound<'py, PyBytes>>>, String);

    #[pyfunction]
    fn compile<'py>(py: Python<'py>, shader: Shader, emit: &str, options: Options) -> PyResult<Answer<'py>> {
        run(py, options, |options| Ok(alone(script::compile(shader.source()?, script::format(emit)?, options))))
    }

    #[pyfunction]
    fn translate<'py>(py: Python<'py>, shader: Shader, language: &str, options: Options) -> PyResult<Answer<'py>> {
        run(py, options, |options| Ok(alone(script::compile(shader.source()?, script::language(language)?, options))))
    }

    #[pyfunction]
    fn reflect<'py>(py: Python<'py>, shader: Shader, emit: &str, options: Options) -> PyResult<Answer<'py>> {
        run(py, options, |options| Ok(alone(script::reflect(shader.source()?, script::format(emit)?, options))))
    }

    #[pyfunction]
    fn link<'py>(py: Python<'py>, shaders: Vec<Shader>, emit: &str, options: Options) -> PyResult<Answer<'py>> {
        run(py, options, |options| {
            let sources = shaders.iter().map(Shader::source).collect::<shaderc_rs::Result<Vec<_>>>()?;
            let program = Compiler::default().link(&sources, script::format(emit)?, options);
            let stages = sources.iter().zip(program.stages).map(|(source, stage)| Outcome::new(source.name, stage));
            Ok((stages.collect(), json!(program.layout)))
        })
    }

    /// Each shader's outcome, and the layout of a program.
    type Work = (Vec<Outcome>, Value);

    fn alone(outcome: Outcome) -> Work {
        (vec![outcome], Value::Null)
    }

    /// Does the work without the interpreter's lock, and with room on the stack.
    fn run<'py>(
        py: Python<'py>,
        Options(named, reflects, callback): Options,
        work: impl FnOnce(&CompileOptions<'_>) -> shaderc_rs::Result<Work> + Send,
    ) -> PyResult<Answer<'py>> {
        let has_callback = callback.is_some();
        let callback = Callback::new(callback);
        let result = py.detach(|| {
            stack::with_room(&|request| callback.resolve(request), |resolve| {
                let mut options = CompileOptions::default();
                options.set_reflect(reflects);
                // Includes are read from disk even with no `include` option.
                options.set_include_directories(Vec::<&str>::new());
                script::set_options(options.settings_mut(), &named)?;
                if has_callback {
                    options.set_include_callback(|name, kind, includer, _| resolve(Request::new(name, includer, kind)));
                }
                let (outcomes, layout) = work(&options)?;
                let stages: Value = outcomes.iter().map(Outcome::to_json).collect();
                let outputs: Vec<Option<Output>> = outcomes.into_iter().map(|outcome| outcome.output).collect();
                Ok((outputs, Value::Array(vec![stages, layout]).to_string()))
            })
        })?;
        callback.finish()?;
        let (outputs, json) = result.map_err(refusal)?;
        let bytes = |output: Option<Output>| Some(PyBytes::new(py, output?.as_bytes()));
        Ok((outputs.into_iter().map(bytes).collect(), json))
    }

    fn refusal(error: Error) -> PyErr {
        match error {
            Error::ParseError(text) => PyValueError::new_err(text),
            other => PyValueError::new_err(other.to_string()),
        }
    }
}
