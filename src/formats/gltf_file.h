// A glTF file's JSON and buffers, with every reference between them checked.
#pragma once

#include "formats/gltf.h"

#include <tiny_gltf.h>

#include <set>

namespace tickyard::gltf {

/// Throws an Error that says the file is damaged, and how.
void require(bool condition, std::string_view what);

/// tinygltf checks few of the numbers by which one part of a file names another.
template <class T>
const T& item(const std::vector<T>& list, int index) {
    require(index >= 0 && index < std::ssize(list), "it refers to a part that it does not have");
    return list[static_cast<std::size_t>(index)];
}

template <class Number>
Vec3 three(const std::vector<Number>& numbers, std::size_t first, Vec3 otherwise = {}) {
    const auto part = [&](std::size_t index) {
        require(std::abs(numbers[first + index]) < 1e12, "a number is out of range");
        return static_cast<float>(numbers[first + index]);
    };
    return numbers.size() >= first + 3 ? Vec3{part(0), part(1), part(2)} : otherwise;
}

/// glTF's colours are linear, and ours are as the screen shows them.
Vec3 shown(Vec3 linear);

/// A member of an extension. It is null if either is missing.
const tinygltf::Value& member(const tinygltf::ExtensionMap& extensions, const char* extension, const char* name);
const tinygltf::Value& member(const tinygltf::Value& object, const char* name);

/// Of a number, or of a list of them.
std::vector<double> numbers_in(const tinygltf::Value& value, std::vector<double> otherwise);

class File {
public:
    File(std::string_view bytes, const ModelSources& of);

    tinygltf::Model json;
    const ModelSources& sources;
    std::set<std::string> warnings;

    /// The first `width` numbers of each of an accessor's elements, in a row.
    template <class Number = float>
    std::vector<Number> numbers(int accessor, int width);

    /// The file of a picture. It is empty if that is missing, which gets a warning.
    std::string_view picture_bytes(int image);

private:
    std::string_view bytes_of_view(int index) const;

    template <class Number>
    void read_elements(std::string_view bytes, std::size_t offset, std::size_t stride, int type, bool normalised,
                       std::size_t width, std::span<Number> numbers) const;

    /// Why each side file could not be read.
    std::map<std::string, std::string> unread_;
    std::uint64_t numbers_read_ = 0;
};

} // namespace tickyard::gltf
