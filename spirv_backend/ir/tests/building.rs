//! Modules made through the builder, as lowering makes them.

use shaderc_rs_ir::spv::{BuiltIn, Capability, ExecutionModel, MemoryAccess, Op, StorageClass, Version};
use shaderc_rs_ir::{
    Builder, EntryPoint, ErrorKind, List, Lists, Merge, Module, Operand, Scalar, Terminator, Type, Value, disassemble,
    limits, write,
};

fn with_main(body: impl FnOnce(&mut Module, &mut Builder)) -> Module {
    let mut module = Module::new(Version::V1_4);
    let void = module.type_void();
    let main = module.declare_function(void, &[]);
    let mut builder = Builder::new(&mut module, main);
    body(&mut module, &mut builder);
    builder.terminate(Terminator::Return(None));
    builder.finish(&mut module);
    module.entry_points.push(EntryPoint::new(ExecutionModel::Vertex, main, "main"));
    module
}

fn listing(module: &Module) -> String {
    disassemble(&write(module).unwrap()).unwrap()
}

#[test]
fn equal_types_and_constants_are_one_value() {
    let mut module = Module::new(Version::V1_0);
    let (short, four) = (module.type_scalar(Scalar::I16), module.const_u32(4));
    assert_eq!(module.type_numeric(Scalar::I16, 3), module.type_vector(short, 3));
    assert_eq!(module.type_array(short, four, Some(2)), module.type_array(short, four, Some(2)));
    assert_ne!(module.type_array(short, four, Some(2)), module.type_array(short, four, None));
    assert_ne!(module.type_struct(&[short]), module.type_struct(&[short]));
    assert_eq!(module.const_null(short), module.const_scalar(short, 0x1_0000));
    let minus_one = module.const_scalar(short, 0xffff);
    assert_eq!((module.literals(minus_one), module.scalar_bits(minus_one)), (&[u32::MAX][..], Some(0xffff)));
    assert_eq!(module.intrinsic_type(Op::TypeInt, &[Operand::Literal(16), Operand::Literal(1)]), short);
}

#[test]
fn only_what_is_reached_or_kept_is_written() {
    let text = listing(&with_main(|module, builder| {
        let float = module.type_scalar(Scalar::F32);
        let [used, kept, _] = ["used", "kept", "dropped"].map(|name| {
            let variable = module.variable(StorageClass::Private, float, None);
            module.set_name(variable, name);
            variable
        });
        module.keep(kept);
        let old = builder.add(Op::FNegate, float, &[], &[]);
        builder.store(used, old);
        builder.replace(old, module.const_f32(2.0));
    }));
    assert!(text.contains("\"main\" %used\n") && text.contains("OpStore %used %float_2"), "{text}");
    assert!(text.contains("%kept = ") && !text.contains("dropped"), "{text}");
}

#[test]
fn an_intrinsic_keeps_the_order_of_its_operands() {
    let mut expected = Vec::new();
    let words = write(&with_main(|module, builder| {
        let value = Operand::Value(module.const_u32(0));
        builder.intrinsic(
            Op(30000),
            Type::NONE,
            &[Operand::Literal(70), value, Operand::Literal(80), Operand::Literal(90)],
        );
        expected.extend([5 << 16 | 30000, 70]);
    }))
    .unwrap();
    let at = words.windows(2).position(|pair| pair == expected).unwrap();
    assert_eq!(words[at + 3..at + 5], [80, 90]);
}

#[test]
fn requirements_follow_the_version() {
    let needs = |version| {
        let mut module = Module::new(version);
        module.require_capability(Capability::Shader);
        module.require(BuiltIn::BaseVertex);
        module.require(BuiltIn::Position);
        module.require(MemoryAccess::Aligned | MemoryAccess::NonPrivatePointer);
        assert!(module.has_capability(Capability::Matrix));
        assert_eq!(module.capabilities[1..], [Capability::DrawParameters, Capability::VulkanMemoryModel]);
        module.extensions
    };
    assert_eq!(needs(Version::V1_0), ["SPV_KHR_shader_draw_parameters", "SPV_KHR_vulkan_memory_model"]);
    assert_eq!(needs(Version::V1_3), ["SPV_KHR_vulkan_memory_model"]);
    assert!(needs(Version::V1_5).is_empty());
}

fn nested_selections(depth: usize) -> Module {
    with_main(|module, builder| {
        let mut merges = Vec::new();
        for _ in 0..depth {
            let (inside, merge) = (builder.add_block(), builder.add_block());
            builder.set_merge(Merge::selection(merge));
            builder.branch(module.const_bool(true), inside, merge);
            builder.begin(inside);
            merges.push(merge);
        }
        for &merge in merges.iter().rev() {
            builder.jump(merge);
            builder.begin(merge);
        }
    })
}

fn keeping(make: impl FnOnce(&mut Module, Type) -> Value) -> Module {
    with_main(|module, _| {
        let float = module.type_scalar(Scalar::F32);
        let global = make(module, float);
        module.keep(global);
    })
}

#[test]
fn a_module_at_a_limit_is_written_and_one_past_it_is_not() {
    let members = |count| keeping(|module, float| module.type_struct(&vec![float; count]).value());
    let depth = |count| keeping(|module, float| (0..count).fold(float, |ty, _| module.type_struct(&[ty])).value());
    let parameters = |count| keeping(|module, float| module.type_function(float, &vec![float; count]).value());
    let words = |count: usize| {
        keeping(|module, float| {
            let parts = vec![module.const_f32(0.0); count - 3];
            module.const_composite(float, &parts)
        })
    };
    let cases: [(limits::Limit, &dyn Fn(usize) -> Module); 5] = [
        (limits::STRUCT_MEMBERS, &members),
        (limits::STRUCT_DEPTH, &depth),
        (limits::PARAMETERS, &parameters),
        (limits::INSTRUCTION_WORDS, &words),
        (limits::CONTROL_FLOW_DEPTH, &nested_selections),
    ];
    for (limit, make) in cases {
        assert!(write(&make(limit.max)).is_ok(), "{limit:?}");
        let error = write(&make(limit.max + 1)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit);
        assert!(error.to_string().contains(&limit.max.to_string()), "{error}");
    }
    assert!(write(&words(200_000)).is_err());
}

#[test]
fn a_long_chain_of_globals_in_reverse_order_needs_no_deep_stack() {
    let module = keeping(|module, float| {
        let chain: Vec<_> =
            (0..100_000).map(|_| module.add(Op::TypeRuntimeArray, Type::NONE, &[float.value()], &[])).collect();
        chain.windows(2).for_each(|pair| module.values_mut(pair[0])[0] = pair[1]);
        chain[0]
    });
    assert!(shaderc_rs_ir::read(&write(&module).unwrap()).unwrap().globals.len() > 100_000);
}

#[test]
fn lists_that_grow_in_turn_keep_their_own_elements() {
    let (mut pool, mut lists, mut models) = (Lists::default(), [List::EMPTY; 3], [const { Vec::new() }; 3]);
    for step in 0..500 {
        let (which, value) = (step * step / 7 % 3, Value::local(step));
        let (list, model) = (&mut lists[which], &mut models[which]);
        match step % 11 {
            3 if !model.is_empty() => assert_eq!(pool.remove(list, 0), model.remove(0)),
            5 => {
                pool.insert(list, model.len() / 2, value);
                model.insert(model.len() / 2, value);
            }
            _ => {
                pool.push(list, value);
                model.push(value);
            }
        }
        assert!(lists.iter().zip(&models).all(|(&list, model)| pool[list] == model[..]));
    }
}
