#include "formats/tiled_document.h"

#include "core/source_text.h"
#include "core/text.h"
#include "formats/editor_file.h"
#include "formats/json_file.h"

#include <fmt/core.h>

namespace tickyard::tilemap {
namespace {

constexpr const char* tiled_advice = "open it in Tiled and save it again, or go back to a backup";

std::string attribute_text(const nlohmann::json& value) {
    return value.is_string() ? value.get<std::string>()
                             : (value.is_primitive() && !value.is_null() ? value.dump() : "");
}

std::string member_text(const nlohmann::json& object, const char* key) {
    return object.contains(key) ? attribute_text(object[key]) : "";
}

void set_attribute(pugi::xml_node node, const std::string& name, const std::string& text) {
    node.append_attribute(name.c_str()).set_value(text.c_str());
}

void add_properties(pugi::xml_node owner, const nlohmann::json& properties);

/// The members of a class, and the properties of a file from before Tiled 1.2, have no type but their value's.
void add_property(pugi::xml_node node, std::string type, const nlohmann::json& value) {
    if (value.is_structured()) {
        type = value.is_object() ? "class" : "list";
    } else if (type.empty()) {
        type = value.is_boolean() ? "bool" : (value.is_number_integer() ? "int" : (value.is_number() ? "float" : ""));
    }
    set_attribute(node, "type", type);
    if (value.is_object()) {
        add_properties(node, value);
    } else if (value.is_array()) {
        for (const nlohmann::json& item : value) {
            add_property(node.append_child("item"), member_text(item, "type"),
                         item.contains("value") ? item["value"] : item);
        }
    } else {
        set_attribute(node, "value", attribute_text(value));
    }
}

void add_properties(pugi::xml_node owner, const nlohmann::json& properties) {
    pugi::xml_node list = owner.append_child("properties");
    for (const auto& [key, each] : properties.items()) {
        const pugi::xml_node node = list.append_child("property");
        const bool typed = properties.is_array() && each.contains("value");
        set_attribute(node, "name", typed ? member_text(each, "name") : key);
        add_property(node, typed ? member_text(each, "type") : "", typed ? each["value"] : each);
    }
}

void add_cell_data(pugi::xml_node node, const nlohmann::json& data) {
    std::string text = attribute_text(data);
    for (std::size_t index = 0; data.is_array() && index < data.size(); ++index) {
        text += attribute_text(data[index]) + ",";
    }
    node.text().set(text.c_str());
}

void add_members(pugi::xml_node node, const nlohmann::json& object);

void add_layer_data(pugi::xml_node layer, const nlohmann::json& object, const nlohmann::json& data, bool chunks) {
    pugi::xml_node node = layer.append_child("data");
    set_attribute(node, "encoding", member_text(object, "encoding") == "base64" ? "base64" : "csv");
    set_attribute(node, "compression", member_text(object, "compression"));
    if (!chunks) {
        add_cell_data(node, data);
        return;
    }
    for (const nlohmann::json& chunk : data) {
        add_members(node.append_child("chunk"), chunk);
    }
}

void add_list(pugi::xml_node node, const std::string& key, const nlohmann::json& list) {
    const pugi::xml_node parent = key == "animation" ? node.append_child("animation") : node;
    for (const auto& [index, item] : list.items()) {
        std::string tag = key == "animation" ? "frame" : key.substr(0, key.size() - 1);
        if (const std::string type = member_text(item, "type"); key == "layers" && type != "tilelayer") {
            tag = type.empty() ? "untyped" : type;
        }
        const pugi::xml_node child = pugi::xml_node(parent).append_child(tag.c_str());
        add_members(child, item);
        // Before Tiled 1.2, tiles are listed by their ids.
        if (list.is_object()) {
            set_attribute(child, "id", index);
        }
    }
}

void add_members(pugi::xml_node node, const nlohmann::json& object) {
    if (!object.is_object()) {
        return;
    }
    for (const auto& [key, value] : object.items()) {
        if (key == "properties" && value.is_structured()) {
            add_properties(node, value);
        } else if (key == "data" && std::string_view(node.name()) == "chunk") {
            add_cell_data(node, value);
        } else if (key == "data" || key == "chunks") {
            add_layer_data(node, object, value, key == "chunks");
        } else if (key == "layers" || key == "tilesets" || key == "tiles" || key == "objects" || key == "animation") {
            add_list(node, key, value);
        } else if (key == "polygon" || key == "polyline") {
            std::string points;
            for (const nlohmann::json& point : value) {
                points += fmt::format("{},{} ", member_text(point, "x"), member_text(point, "y"));
            }
            set_attribute(node.append_child(key.c_str()), "points", points);
        } else if (key == "image") {
            const pugi::xml_node image = node.append_child("image");
            set_attribute(image, "source", attribute_text(value));
            set_attribute(image, "width", member_text(object, "imagewidth"));
            set_attribute(image, "height", member_text(object, "imageheight"));
            set_attribute(image, "trans", member_text(object, "transparentcolor"));
        } else if (key == "text" && !value.is_object()) {
            node.text().set(attribute_text(value).c_str());
        } else if (value.is_object() || (value == true && (key == "ellipse" || key == "point" || key == "capsule"))) {
            add_members(node.append_child(key.c_str()), value);
        } else if (value.is_primitive()) {
            set_attribute(node, key, attribute_text(value));
        }
    }
}

} // namespace

std::vector<Element> Element::children(std::string_view tag) const {
    std::vector<Element> all;
    for (const pugi::xml_node node : node_.children()) {
        if (node.type() == pugi::node_element && (tag.empty() || node.name() == tag)) {
            all.emplace_back(document_, node);
        }
    }
    return all;
}

std::string Element::word(const char* name) const {
    constexpr std::size_t longest = 1000;
    if (text(name).size() > longest) {
        refuse(name, "shorter");
    }
    return std::string(text(name));
}

float Element::number(const char* name, float otherwise) const {
    const std::optional<double> value = text(name).empty() ? otherwise : parse_number(trimmed(text(name)));
    if (!value || std::abs(*value) > 1e7) {
        refuse(name, "a number within 10 million of 0");
    }
    return static_cast<float>(*value);
}

Vec2 Element::pair(const char* x, const char* y, Vec2 otherwise) const {
    return {number(x, otherwise.x), number(y, otherwise.y)};
}

int Element::whole(const char* name, int otherwise, int low, int high) const {
    const std::optional<double> value = text(name).empty() ? otherwise : parse_number(trimmed(text(name)));
    if (!value || *value < low || *value > high || *value != std::floor(*value)) {
        refuse(name, fmt::format("a whole number from {} to {}", low, high));
    }
    return static_cast<int>(*value);
}

bool Element::flag(const char* name, bool otherwise) const {
    return text(name).empty() ? otherwise : text(name) != "0" && text(name) != "false";
}

std::optional<Colour> Element::colour(const char* name) const {
    const std::string_view digits = text(name).substr(text(name).starts_with('#') ? 1 : 0);
    if (digits.empty()) {
        return std::nullopt;
    }
    const std::optional<std::int64_t> bits = parse_whole(fmt::format("0x{}", digits));
    if (!bits || (digits.size() != 6 && digits.size() != 8)) {
        refuse(name, "a colour, as #RRGGBB or #AARRGGBB");
    }
    const auto part = [&](int shift) { return static_cast<float>(*bits >> shift & 255) / 255; };
    return Colour{part(16), part(8), part(0), digits.size() == 8 ? part(24) : 1};
}

std::string Element::path(const char* name) const {
    return text(name).empty() ? "" : path_beside(document_->path(), word(name));
}

Place Element::place() const {
    return document_->place_of(node_.offset_debug());
}

void Element::fail(const std::string& message, const std::string& hint) const {
    throw Error(place(), message, hint.empty() ? tiled_advice : hint);
}

void Element::refuse(const char* name, std::string_view wanted) const {
    fail(fmt::format("the {}'s '{}' should be {}, not '{}'", tag(), name, wanted, printable(text(name), 40)));
}

Document::Document(Files& files, const std::string& path, const char* kind)
    : path_(path), name_(files.display_name(path)) {
    std::string text = read_text_file(files, path);
    files.spend(std::uint64_t{8} * text.size());
    if (const std::size_t start = text.find_first_not_of(" \t\r\n"); start != std::string::npos && text[start] == '{') {
        const nlohmann::json json = parse_json_file(name_, text, tiled_advice);
        const std::string type = member_text(json, "type");
        add_members(tree_.append_child(type.empty() ? kind : type.c_str()), json);
    } else {
        xml_ = std::move(text);
        const pugi::xml_parse_result result =
            tree_.load_buffer(xml_.data(), xml_.size(), pugi::parse_default, pugi::encoding_utf8);
        if (!result) {
            throw Error(place_of(result.offset), fmt::format("this is not XML: {}", lower_case(result.description())),
                        syntax_hint(xml_, static_cast<std::size_t>(result.offset), tiled_advice));
        }
        for (std::string_view rest = xml_; !rest.empty();) {
            if (!take_character(rest)) {
                throw encoding_error(place_of(rest.data() - xml_.data() - 1));
            }
        }
    }
    if (root().tag() != kind) {
        root().fail(fmt::format("this is not a Tiled {}, but a '{}'", kind, printable(root().tag(), 40)),
                    fmt::format("name a file that Tiled saved as a {}", kind));
    }
}

Place Document::place_of(std::ptrdiff_t offset) const {
    if (xml_.empty() || offset < 0) {
        return {name_};
    }
    const std::string_view before = std::string_view(xml_).substr(0, static_cast<std::size_t>(offset));
    const std::string_view line = std::string_view(xml_).substr(before.rfind('\n') + 1);
    return {name_, static_cast<int>(std::ranges::count(before, '\n')) + 1,
            std::string(excerpt_of(line.substr(0, line.find_first_of("\r\n"))))};
}

} // namespace tickyard::tilemap
