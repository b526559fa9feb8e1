//! Reads labels, with the defaults and the enums that a `.tiled-project` file adds to them.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::from_json;
use crate::error::Error;
use crate::format::editor::json;
use crate::format::editor::labels::{Property, Tags};
use crate::format::editor::tree::Element;
use crate::format::lines::read_text;
use crate::format::source::open_named;
use crate::language::Message;

/// The nearest project in a map's folder or above it, which is looked for only once something has a class or an enum.
pub(super) struct Project<'a> {
    folder: &'a Path,
    types: OnceCell<Result<Types, Error>>,
}

#[derive(Default)]
struct Types {
    path: Option<PathBuf>,
    /// Each one's members, with those of the classes within it.
    classes: FxHashMap<String, Vec<Property>>,
    /// The names of the values of those that are stored as numbers, and whether each is a bit.
    enums: FxHashMap<String, (Vec<String>, bool)>,
}

impl<'a> Project<'a> {
    pub fn above(folder: &'a Path) -> Self {
        Self { folder, types: OnceCell::new() }
    }

    pub fn note(&self) -> Option<Message> {
        let path = self.types.get()?.as_ref().ok()?.path.as_ref()?;
        Some(message!("level-note-project", file = path.file_name()?.display().to_string()))
    }

    fn types(&self) -> Result<&Types, Error> {
        let read = || {
            find(self.folder).map_or(Ok(Types::default()), |path| Types::read(&path).map_err(|it| it.in_file(&path)))
        };
        self.types.get_or_init(read).as_ref().map_err(Error::clone)
    }

    /// The element's own.
    pub fn labels(&self, element: Element) -> Result<Tags, Error> {
        let mut labels = Tags {
            name: element.get("name").unwrap_or("").into(),
            // Tiled 1.9 wrote `class`, and the versions before and after write `type`.
            class: element.get("type").or(element.get("class")).unwrap_or("").into(),
            ..Tags::default()
        };
        let has_types = properties(element).any(|property| property.get("propertytype").is_some());
        let types = if has_types { self.types()? } else { &Types::default() };
        types.flatten(element, "", &mut labels.properties);
        Ok(labels)
    }

    pub fn with_defaults(&self, mut labels: Tags) -> Result<Tags, Error> {
        if !labels.class.is_empty() {
            let defaults = self.types()?.classes.get(&labels.class).into_iter().flatten();
            labels.properties.extend(defaults.map(|member| Property { is_default: true, ..member.clone() }));
        }
        Ok(labels)
    }
}

fn properties(owner: Element) -> impl Iterator<Item = Element> {
    owner.all("properties").flat_map(|list| list.all("property"))
}

fn find(folder: &Path) -> Option<PathBuf> {
    let folder = std::path::absolute(folder.join(".")).ok()?;
    for folder in folder.ancestors() {
        let files = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let project = files.filter(|path| path.extension().is_some_and(|it| it == "tiled-project")).min();
        if project.is_some() || folder.join(".git").exists() {
            return project;
        }
    }
    None
}

impl Types {
    fn read(path: &Path) -> Result<Self, Error> {
        /// Classes within classes, and the members that they may come to.
        const DEEPEST: usize = 4;
        const MOST_MEMBERS: usize = 1000;
        let text = read_text(open_named(path)?)?;
        let node = from_json::as_xml(json::parse(&text)?);
        let listed = || Element { node: &node, document: &text }.all("propertyTypes");
        let name = |it: Element| it.get("name").unwrap_or("").to_owned();

        let mut types = Self { path: Some(path.into()), ..Self::default() };
        for it in listed().filter(|it| it.get("storageType") == Some("int")) {
            let values = it.all("values").map(|value| value.text().into()).collect();
            types.enums.insert(name(it), (values, it.flag("valuesAsFlags") == Some(true)));
        }
        for _ in 0..DEEPEST {
            let flattened = |class: Element| {
                let mut members = Vec::new();
                types.flatten(class, "", &mut members);
                members.truncate(MOST_MEMBERS);
                (name(class), members)
            };
            types.classes = listed().filter(|it| it.get("type") == Some("class")).map(flattened).collect();
        }
        Ok(types)
    }

    /// Adds the properties of `owner`. One that is a class gives way to its members, and then to that class's defaults.
    fn flatten(&self, owner: Element, prefix: &str, all: &mut Vec<Property>) {
        for element in properties(owner) {
            let name = format!("{prefix}{}", element.get("name").unwrap_or(""));
            let own_type = element.get("propertytype").unwrap_or("");
            let value = element.get("value").unwrap_or(element.text());
            if element.get("type") == Some("class") {
                self.flatten(element, &format!("{name}."), all);
                let defaults = self.classes.get(own_type).into_iter().flatten();
                all.extend(
                    defaults.map(|member| Property { name: format!("{name}.{}", member.name), ..member.clone() }),
                );
                continue;
            }
            if element.get("type") == Some("list") {
                let values = element.all("item").map(|item| item.get("value").unwrap_or(item.text()).into()).collect();
                let is_reference = element.all("item").any(|item| item.get("type") == Some("object"));
                all.push(Property { values, is_reference, ..Property::new(name, "") });
                continue;
            }
            let mut property =
                Property { is_reference: element.get("type") == Some("object"), ..Property::new(name, value) };
            if let Some(((names, are_bits), number)) = self.enums.get(own_type).zip(value.parse::<u32>().ok()) {
                let is_chosen =
                    |nth: u32| if *are_bits { number.checked_shr(nth).unwrap_or(0) & 1 == 1 } else { nth == number };
                property.values.splice(..0, (0..).zip(names).filter(|(nth, _)| is_chosen(*nth)).map(|it| it.1.clone()));
            } else if !own_type.is_empty() && value.contains(',') {
                property.values.extend(value.split(',').map(String::from));
            }
            all.push(property);
        }
    }
}
