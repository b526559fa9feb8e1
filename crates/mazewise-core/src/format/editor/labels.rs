//! Names, classes and properties.

use wildmatch::WildMatch;

/// What a designer calls an object, a tile or a layer.
#[derive(Clone, Default)]
pub(super) struct Tags {
    pub name: String,
    pub class: String,
    /// LDtk's group of values, which counts as a second class.
    pub group: String,
    /// The first of a name counts.
    pub properties: Vec<Property>,
    pub terrains: Vec<String>,
}

#[derive(Clone)]
pub(super) struct Property {
    /// That of a member of a class has dots, as in `physics.solid`.
    pub name: String,
    /// Several for a list, and for an enum that has both a name and a number.
    pub values: Vec<String>,
    /// The values are the ids of objects.
    pub is_reference: bool,
    /// It comes from its owner's class, so nothing inherits it.
    pub is_default: bool,
}

impl Property {
    pub fn new(name: impl Into<String>, value: impl Into<String>) -> Self {
        Self { name: name.into(), values: vec![value.into()], is_reference: false, is_default: false }
    }

    pub fn is_set(&self) -> bool {
        let is_unset = |value: &str| ["", "false", "0", "no", "none", "off"].iter().any(|unset| is_equal(value, unset));
        self.values.first().is_some_and(|value| !is_unset(value))
    }

    /// An empty one says nothing either way.
    pub fn is_false(&self) -> bool {
        !self.is_set() && self.values.first().is_some_and(|value| !value.trim().is_empty())
    }

    /// Without the classes that it is a member of.
    pub fn bare_name(&self) -> &str {
        self.name.rsplit('.').next().unwrap_or("")
    }
}

impl Tags {
    /// Fills in what is missing from a template, a tile or a group.
    pub fn inheriting(mut self, from: &Self) -> Self {
        for (own, inherited) in [(&mut self.name, &from.name), (&mut self.class, &from.class)] {
            if own.is_empty() {
                own.clone_from(inherited);
            }
        }
        self.properties.extend(from.properties.iter().filter(|property| !property.is_default).cloned());
        self.terrains.extend_from_slice(&from.terrains);
        self
    }

    pub fn property(&self, name: &str) -> Option<&Property> {
        let by_whole_name = self.properties.iter().find(|property| same(&property.name, name));
        by_whole_name.or_else(|| self.properties.iter().find(|property| same(property.bare_name(), name)))
    }

    /// What a report calls it.
    pub fn title(&self) -> &str {
        if self.name.is_empty() { &self.class } else { &self.name }
    }
}

/// Names ignore letter case and spaces around them.
pub(super) fn same(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|name| name.trim().chars().flat_map(char::to_lowercase));
    one.eq(other)
}

/// Whether `name` fits `pattern`, in which `*` stands for any text and `?` for one character.
pub(super) fn fits(pattern: &str, name: &str) -> bool {
    same(pattern, name)
        || pattern.contains(['*', '?'])
            && !name.trim().is_empty()
            && WildMatch::new_case_insensitive(pattern.trim()).matches(name.trim())
}

/// Values ignore case and spaces too, and `2.0` is `2`.
pub(super) fn is_equal(one: &str, other: &str) -> bool {
    let [number, other_number] = [one, other].map(|value| value.trim().parse::<f64>().ok());
    number.is_some() && number == other_number || same(one, other)
}
