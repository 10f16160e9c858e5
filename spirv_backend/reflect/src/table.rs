//! Prints a reflection for people.

use std::fmt::{self, Display, Formatter};

use crate::{Descriptor, EntryPoint, Member, Origin, Qualifiers, Reflection, SourceBinding, StageVariable, Type};

impl Display for Reflection {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "SPIR-V {}", self.spirv_version)?;
        self.entry_points.iter().try_for_each(|entry| self.write_entry_point(f, entry))?;
        let head = ["set", "binding", "descriptor", "count", "type", "name", ""];
        write_table(f, "Descriptors", head, self.descriptors.iter().map(|descriptor| self.descriptor_row(descriptor)))?;
        write_table(f, "Slots", ["slot", "name", "holds"], self.slot_rows())?;
        let blocks = self.push_constants.iter();
        let rows = blocks.map(|block| {
            [block.offset.to_string(), block.size.to_string(), self.type_text(&block.ty), block.name.clone()]
        });
        write_table(f, "Push constants", ["offset", "size", "type", "name"], rows)?;
        let rows = self.specialization_constants.iter().map(|constant| {
            let details = [constant.fixed.then(|| "fixed".into()), renamed(&constant.name, &constant.text_name)];
            let (default, remarks) = (constant.default.clone(), remarks(Qualifiers::empty(), details));
            [constant.id.to_string(), constant.ty.to_string(), default, constant.name.clone(), remarks]
        });
        write_table(f, "Specialization constants", ["id", "type", "default", "name", ""], rows)?;
        let rows = self
            .uniforms
            .iter()
            .map(|it| [it.offset.to_string(), self.type_text(&it.ty), it.name.clone(), it.initial.join(", ")]);
        write_table(f, "Uniforms", ["offset", "type", "name", "initial"], rows)?;
        let rows = self.subroutines.iter().map(|it| [it.index.to_string(), it.name.clone()]);
        write_table(f, "Subroutines", ["index", "name"], rows)?;
        for (index, structure) in self.structs.iter().enumerate() {
            let size = structure.size.map(|size| format!(", {size} bytes")).unwrap_or_default();
            let rows = structure.members.iter().map(|member| self.member_row(member));
            write_table(
                f,
                &format!("Struct {}{size}", self.struct_name(index)),
                ["offset", "size", "type", "name", ""],
                rows,
            )?;
        }
        Ok(())
    }
}

impl Reflection {
    fn write_entry_point(&self, f: &mut Formatter<'_>, entry: &EntryPoint) -> fmt::Result {
        write!(f, "\nEntry point {} ({:?})", entry.name, entry.stage)?;
        renamed(&entry.name, &entry.text_name).iter().try_for_each(|remark| write!(f, ", {remark}"))?;
        match entry.workgroup_size {
            Some([x, y, z]) => writeln!(f, ", workgroup size {x} x {y} x {z}")?,
            None => writeln!(f)?,
        }
        for (title, variables) in [("Inputs", &entry.inputs), ("Outputs", &entry.outputs)] {
            write_table(
                f,
                title,
                ["location", "type", "name", ""],
                variables.iter().map(|variable| self.variable_row(variable)),
            )?;
        }
        Ok(())
    }

    fn variable_row(&self, variable: &StageVariable) -> [String; 4] {
        let details = [
            (variable.component != 0).then(|| format!("component {}", variable.component)),
            (variable.index != 0).then(|| format!("index {}", variable.index)),
            variable.arrayed.then(|| "arrayed".into()),
            (!variable.used).then(|| "unused".into()),
            renamed(&variable.name, &variable.text_name),
        ];
        let place = variable.built_in.map_or_else(|| optional(variable.location), |built_in| format!("{built_in:?}"));
        [place, self.type_text(&variable.ty), variable.name.clone(), remarks(variable.qualifiers, details)]
    }

    fn descriptor_row(&self, descriptor: &Descriptor) -> [String; 7] {
        let details = [
            descriptor.image_format.map(|format| format!("{format:?}")),
            descriptor.input_attachment_index.map(|index| format!("attachment {index}")),
            descriptor.used_by.is_empty().then(|| "unused".into()),
        ];
        [
            descriptor.set.to_string(),
            descriptor.binding.to_string(),
            descriptor.descriptor_type.to_string(),
            descriptor.count.map_or_else(|| "any".into(), |count| count.to_string()),
            self.type_text(&descriptor.ty),
            descriptor.name.clone(),
            remarks(descriptor.qualifiers, details),
        ]
    }

    /// What the application binds for a translation, by the names in its text.
    fn slot_rows(&self) -> impl Iterator<Item = [String; 3]> {
        let mut rows = Vec::new();
        for descriptor in &self.descriptors {
            let name = descriptor.text_name.as_ref().unwrap_or(&descriptor.name);
            rows.extend(descriptor.slot.map(|slot| (slot, name.clone(), contents(descriptor))));
        }
        if !self.descriptors.iter().any(|descriptor| descriptor.origin == Some(Origin::PushConstants)) {
            for block in &self.push_constants {
                let name = block.text_name.as_ref().unwrap_or(&block.name);
                rows.extend(block.slot.map(|slot| (slot, name.clone(), "the push constants".into())));
            }
        }
        if let Some(sizes) = &self.buffer_sizes {
            let name = |index: &Option<usize>| index.map_or("-", |index| &self.descriptors[index].name);
            let names: Vec<&str> = sizes.descriptors.iter().map(name).collect();
            rows.push((sizes.slot, "-".into(), format!("the sizes of {}", names.join(", "))));
        }
        rows.sort();
        rows.into_iter().map(|(slot, name, contents)| [slot.to_string(), name, contents])
    }

    fn member_row(&self, member: &Member) -> [String; 5] {
        let strides =
            member.ty.array.iter().map(|dimension| dimension.stride.map(|stride| format!("array stride {stride}")));
        let matrix_stride = member.matrix_stride.map(|stride| format!("matrix stride {stride}"));
        let declared_bool = member.declared_bool.then(|| "declared bool".into());
        let details = strides.chain([matrix_stride, declared_bool, renamed(&member.name, &member.text_name)]);
        let remarks = remarks(member.qualifiers, details);
        [optional(member.offset), optional(member.size), self.type_text(&member.ty), member.name.clone(), remarks]
    }

    /// A struct with no name goes by its index.
    fn struct_name(&self, index: usize) -> String {
        Some(self.structs[index].name.clone()).filter(|name| !name.is_empty()).unwrap_or_else(|| format!("#{index}"))
    }

    pub(crate) fn type_text(&self, ty: &Type) -> String {
        let name = ty.structure.map_or_else(|| ty.name.to_string(), |index| self.struct_name(index));
        let dimensions: String = ty.array.iter().map(|dimension| format!("[{}]", dimension.length)).collect();
        format!("{name}{}{dimensions}", if ty.is_reference { "*" } else { "" })
    }
}

fn contents(descriptor: &Descriptor) -> String {
    let place = |it: &SourceBinding| format!("set {}, binding {}", it.set, it.binding);
    match &descriptor.origin {
        Some(Origin::SplitSampler { texture }) => format!("the sampler of {}", place(texture)),
        Some(Origin::CombinedSampler { texture, sampler: Some(sampler) }) => {
            format!("{} with the sampler of {}", place(texture), place(sampler))
        }
        Some(Origin::ArrayElement { array, index }) => format!("element {index} of {}", place(array)),
        Some(Origin::PushConstants) => "the push constants".into(),
        Some(Origin::BuiltIns) => "built-in variables".into(),
        _ => format!("set {}, binding {}", descriptor.set, descriptor.binding),
    }
}

fn renamed(name: &str, text_name: &Option<String>) -> Option<String> {
    text_name.as_ref().filter(|text_name| *text_name != name).map(|text_name| format!("as {text_name}"))
}

fn optional(number: Option<impl Display>) -> String {
    number.map_or_else(|| "-".into(), |number| number.to_string())
}

fn remarks(qualifiers: Qualifiers, details: impl IntoIterator<Item = Option<String>>) -> String {
    let qualifiers = qualifiers.words().map(str::to_owned);
    qualifiers.chain(details.into_iter().flatten()).collect::<Vec<_>>().join(", ")
}

/// Writes aligned columns under a title, unless there are no rows.
fn write_table<const N: usize>(
    f: &mut Formatter<'_>,
    title: &str,
    head: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> fmt::Result {
    /// A longer cell pushes the rest of its own row aside.
    const MAX_WIDTH: usize = 60;
    let rows: Vec<_> = [head.map(String::from)].into_iter().chain(rows).collect();
    if rows.len() == 1 {
        return Ok(());
    }
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    writeln!(f, "\n{title}")?;
    for row in &rows {
        let line: String =
            row.iter().zip(widths).map(|(cell, width)| format!("  {cell:0$}", width.min(MAX_WIDTH))).collect();
        writeln!(f, "{}", line.trim_end())?;
    }
    Ok(())
}
