//! Gives a tree from Tiled's JSON the shape of its XML, so that one reader serves both.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::mem::take;

use crate::format::editor::tree::{Attribute, Node, TEXT};

pub(super) fn as_xml(mut root: Node) -> Node {
    let has = |tag: &str| root.children.iter().any(|child| child.tag == tag) || root.attribute(tag).is_some();
    let tag = if has("layers") {
        "map"
    } else if has("object") {
        "template"
    } else {
        "tileset"
    };
    root.tag = tag.into();
    reshape(&mut root);
    root
}

fn reshape(node: &mut Node) {
    if let Some(name) = take_attribute(node, "image") {
        let others = [("imagewidth", "width"), ("imageheight", "height"), ("transparentcolor", "trans")];
        let others = others.into_iter().filter_map(|(old, new)| Some(renamed(take_attribute(node, old)?, new)));
        let attributes = [renamed(name, "source")].into_iter().chain(others).collect();
        node.children.push(element("image", node.offset, attributes, Vec::new()));
    }
    for figure in ["ellipse", "capsule", "point"] {
        if take_attribute(node, figure).is_some_and(|flag| flag.value == "true") {
            node.children.push(element(figure, node.offset, Vec::new(), Vec::new()));
        }
    }
    gather_points(node);
    gather_properties(node);
    gather_old_tiles(node);
    for child in node.children.iter_mut().filter(|child| !matches!(&*child.tag, "properties" | "image")) {
        let tag = match &*child.tag {
            "layers" => match take_attribute(child, "type").as_ref().map(|kind| &*kind.value) {
                Some("objectgroup") => "objectgroup",
                Some("group") => "group",
                Some("imagelayer") => "imagelayer",
                _ => "layer",
            },
            "tilesets" => "tileset",
            "tiles" => "tile",
            "objects" => "object",
            "colors" => "wangcolor",
            "wangtiles" => "wangtile",
            _ => "",
        };
        if !tag.is_empty() {
            child.tag = tag.into();
        }
        reshape(child);
    }
    wrap(node, "wangsets", "wangsets", "wangset");
    wrap(node, "terrains", "terraintypes", "terrain");
    if node.tag == "layer" {
        gather_data(node);
    }
}

fn element<'a>(tag: &'static str, offset: usize, attributes: Vec<Attribute<'a>>, children: Vec<Node<'a>>) -> Node<'a> {
    Node { tag: tag.into(), offset, attributes, children }
}

fn attribute<'a>(name: &'static str, value: impl Into<Cow<'a, str>>, offset: usize) -> Attribute<'a> {
    Attribute { name: name.into(), value: value.into(), offset }
}

fn renamed<'a>(attribute: Attribute<'a>, name: &'static str) -> Attribute<'a> {
    Attribute { name: name.into(), ..attribute }
}

fn take_attribute<'a>(node: &mut Node<'a>, name: &str) -> Option<Attribute<'a>> {
    let place = node.attributes.iter().position(|attribute| attribute.name == name)?;
    Some(node.attributes.remove(place))
}

fn take_children<'a>(node: &mut Node<'a>, tag: &str) -> Vec<Node<'a>> {
    node.children.extract_if(.., |child| child.tag == tag).collect()
}

/// Moves the children of one tag into a `list`, as its `item`s.
fn wrap(node: &mut Node, tag: &str, list: &'static str, item: &'static str) {
    let items: Vec<Node> = take_children(node, tag).into_iter().map(|it| Node { tag: item.into(), ..it }).collect();
    if !items.is_empty() {
        node.children.push(element(list, node.offset, Vec::new(), items));
    }
}

fn gather_points(object: &mut Node) {
    for figure in ["polygon", "polyline"] {
        let points = take_children(object, figure);
        let spelled = |point: &Node| ["x", "y"].map(|axis| point.attribute(axis).map_or("", |at| &at.value)).join(",");
        if let Some(first) = points.first() {
            let points = attribute("points", Vec::from_iter(points.iter().map(spelled)).join(" "), first.offset);
            object.children.push(element(figure, first.offset, vec![points], Vec::new()));
        }
    }
}

fn gather_data(layer: &mut Node) {
    let tiles = |owner: &mut Node<'_>| {
        owner.attributes.iter_mut().filter(|it| it.name == "data").for_each(|data| data.name = TEXT.into());
    };
    let mut chunks = take_children(layer, "chunks");
    for chunk in &mut chunks {
        chunk.tag = "chunk".into();
        tiles(chunk);
    }
    let mut data = element("data", layer.offset, Vec::new(), chunks);
    data.attributes
        .extend(["data", "encoding", "compression"].into_iter().filter_map(|name| take_attribute(layer, name)));
    data.attributes.push(attribute("encoding", "csv", layer.offset));
    tiles(&mut data);
    layer.children.push(data);
}

/// They are a list of names and values, or before Tiled 1.2 one object. A project calls a class's its members.
fn gather_properties(owner: &mut Node) {
    let mut all = Vec::new();
    for mut item in take_children(owner, "properties").into_iter().chain(take_children(owner, "members")) {
        let members = take_children(&mut item, "value");
        if item.attribute("name").is_none() || item.attribute("value").is_none() && item.attribute("type").is_none() {
            all.extend(members_of(item));
            continue;
        }
        item.attributes
            .iter_mut()
            .filter(|it| it.name == "propertyType")
            .for_each(|it| it.name = "propertytype".into());
        if item.attribute("type").is_some_and(|kind| kind.value == "list") {
            let items = members.into_iter().map(|it| Node { tag: "item".into(), ..it }).collect();
            all.push(element("property", item.offset, item.attributes, items));
            continue;
        }
        all.push(property(item.offset, item.attributes, members.into_iter().flat_map(members_of).collect()));
    }
    if !all.is_empty() {
        owner.children.push(element("properties", owner.offset, Vec::new(), all));
    }
}

fn property<'a>(offset: usize, attributes: Vec<Attribute<'a>>, members: Vec<Node<'a>>) -> Node<'a> {
    element("property", offset, attributes, vec![element("properties", offset, Vec::new(), members)])
}

/// A property for each member of a JSON object.
fn members_of(object: Node) -> Vec<Node> {
    let mut members = Vec::new();
    for Attribute { name, value, offset } in object.attributes {
        members.push(property(
            offset,
            vec![attribute("name", name, offset), attribute("value", value, offset)],
            Vec::new(),
        ));
    }
    for mut class in object.children {
        let offset = class.offset;
        let attributes = vec![attribute("name", take(&mut class.tag), offset), attribute("type", "class", offset)];
        members.push(property(offset, attributes, members_of(class)));
    }
    members
}

/// Before Tiled 1.2, a tileset had two objects whose keys were the tiles' ids.
fn gather_old_tiles(tileset: &mut Node) {
    let is_old = |child: &mut Node| child.tag == "tiles" && child.attribute("id").is_none();
    let mut tiles: BTreeMap<_, Node> = BTreeMap::new();
    for tile in tileset.children.extract_if(.., is_old).flat_map(|tiles| tiles.children) {
        tiles.insert(tile.tag.clone(), tile);
    }
    for properties in take_children(tileset, "tileproperties").into_iter().flat_map(|all| all.children) {
        tiles.entry(properties.tag.clone()).or_default().children.push(Node { tag: "properties".into(), ..properties });
    }
    for (id, mut tile) in tiles {
        tile.attributes.push(attribute("id", id, tile.offset));
        tileset.children.push(Node { tag: "tiles".into(), ..tile });
    }
}
