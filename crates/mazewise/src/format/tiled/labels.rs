//! Names, classes and properties.

use super::xml::Element;

/// What a designer calls an object, a tile or a layer.
#[derive(Clone, Default)]
pub(super) struct Labels {
    pub name: String,
    pub class: String,
    /// The first of a name counts.
    pub properties: Vec<(String, String)>,
}

impl Labels {
    pub fn read(element: Element) -> Self {
        let properties = element.all("properties").flat_map(|list| list.all("property"));
        let property = |it: Element| Some((it.get("name")?.into(), it.get("value").unwrap_or(it.text()).into()));
        Self {
            name: element.get("name").unwrap_or("").into(),
            // Tiled 1.9 wrote `class`, and the versions before and after write `type`.
            class: element.get("type").or(element.get("class")).unwrap_or("").into(),
            properties: properties.filter_map(property).collect(),
        }
    }

    /// Fills in what is missing from a template, a tile or a group.
    pub fn inheriting(mut self, from: &Self) -> Self {
        for (own, inherited) in [(&mut self.name, &from.name), (&mut self.class, &from.class)] {
            if own.is_empty() {
                own.clone_from(inherited);
            }
        }
        self.properties.extend_from_slice(&from.properties);
        self
    }

    pub fn property(&self, name: &str) -> Option<&str> {
        self.properties.iter().find(|property| same(&property.0, name)).map(|property| &*property.1)
    }
}

/// Names ignore letter case and spaces around them.
pub(super) fn same(one: &str, other: &str) -> bool {
    one.trim().eq_ignore_ascii_case(other.trim())
}
