//! Includes that come from a Python function.

use std::sync::OnceLock;

use pyo3::prelude::*;
use shaderc_rs::{IncludeCallbackResult, IncludeType, ResolvedInclude};

/// The function's arguments.
pub struct Request {
    name: String,
    includer: String,
    is_relative: bool,
}

impl Request {
    pub fn new(name: &str, includer: &str, kind: IncludeType) -> Self {
        Self { name: name.to_owned(), includer: includer.to_owned(), is_relative: kind == IncludeType::Relative }
    }
}

pub struct Callback {
    function: Option<Py<PyAny>>,
    /// It waits here while the compile stops. The function is not called again.
    exception: OnceLock<PyErr>,
}

impl Callback {
    pub fn new(function: Option<Py<PyAny>>) -> Self {
        Self { function, exception: OnceLock::new() }
    }

    pub fn resolve(&self, request: Request) -> IncludeCallbackResult {
        let found = self.call(request).unwrap_or_else(|exception| {
            _ = self.exception.set(exception);
            None
        });
        let (resolved_name, content) = found.ok_or("the include callback has no such file")?;
        Ok(ResolvedInclude { resolved_name, content })
    }

    fn call(&self, Request { name, includer, is_relative }: Request) -> PyResult<Option<(String, String)>> {
        let (Some(function), None) = (&self.function, self.exception.get()) else { return Ok(None) };
        Python::attach(|py| function.call1(py, (name, includer, is_relative))?.extract(py))
    }

    /// Raises what the function raised.
    pub fn finish(self) -> PyResult<()> {
        self.exception.into_inner().map_or(Ok(()), Err)
    }
}
