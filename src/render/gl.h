// Owners for OpenGL's objects. A context must be current whenever one is made or destroyed.
#pragma once

#include "core/function_ref.h"
#include "render/gl_functions.h"
#include "tickyard/core/vector.h"

#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace tickyard {

/// In pixels.
struct Size {
    int width = 1280;
    int height = 720;

    bool operator==(const Size&) const = default;
};

namespace gl {

/// Whether one of the driver's strings, such as GL_RENDERER, has this word.
bool mentions(GLenum property, std::string_view word);

/// Whether the name of any of its extensions has this word.
bool has_extension(std::string_view word);

template <auto& Generate, auto& Delete>
class Object {
public:
    Object() { Generate(1, &name_); }
    ~Object() { Delete(1, &name_); }
    Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    Object& operator=(Object&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }

    GLuint name() const { return name_; }

private:
    GLuint name_ = 0;
};

using Buffer = Object<glGenBuffers, glDeleteBuffers>;
using Texture = Object<glGenTextures, glDeleteTextures>;
using VertexArray = Object<glGenVertexArrays, glDeleteVertexArrays>;
using Framebuffer = Object<glGenFramebuffers, glDeleteFramebuffers>;
using Renderbuffer = Object<glGenRenderbuffers, glDeleteRenderbuffers>;

/// A texture that can be drawn into. It is filtered, and does not repeat.
class RenderTexture {
public:
    /// Binds its framebuffer, and returns the one that was bound.
    GLuint bind(Size size);

    /// Takes a copy of the bound framebuffer, and leaves that bound.
    void copy_bound(Size size);

    GLuint texture() const { return texture_.name(); }

private:
    Texture texture_;
    Framebuffer framebuffer_;
    Size size_{0, 0};
};

struct CompileError : std::runtime_error {
    explicit CompileError(const std::string& said)
        : std::runtime_error("a shader does not compile: " + said), log(said) {}

    /// In the driver's own words.
    std::string log;
};

class Program {
public:
    /// In what is common to GLSL 3.30 and GLSL ES 3.00, without the version and precision lines. A `strict` one
    /// is compiled as the second wherever the driver can, so that what a browser would refuse is refused here too.
    Program(std::string_view vertex, std::string_view fragment, bool strict = false);
    ~Program() { glDeleteProgram(name_); }
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;

    void use() const { glUseProgram(name_); }

    /// The program must be in use.
    void set(const char* uniform, float value) const { glUniform1f(location(uniform), value); }
    void set(const char* uniform, Vec2 value) const { glUniform2f(location(uniform), value.x, value.y); }
    void set(const char* uniform, Vec3 value) const { glUniform3f(location(uniform), value.x, value.y, value.z); }
    void set(const char* uniform, Vec3 value, float w) const {
        glUniform4f(location(uniform), value.x, value.y, value.z, w);
    }

    /// Sets each uniform that is a number, a truth or a vector, from as many numbers as its type needs.
    void set_each(FunctionRef<std::array<float, 4>(std::string_view name)> value_of) const;

    /// Leaves unit 0 active.
    void set_texture(const char* uniform, int unit, GLuint texture) const {
        glUniform1i(location(uniform), unit);
        glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
        glBindTexture(GL_TEXTURE_2D, texture);
        glActiveTexture(GL_TEXTURE0);
    }

private:
    struct Uniform {
        std::string name;
        GLenum type;
        GLint location;
    };

    GLint location(const char* uniform) const { return glGetUniformLocation(name_, uniform); }

    GLuint name_;
    std::vector<Uniform> uniforms_;
};

/// Indices that change with every frame.
class IndexBuffer {
public:
    void upload(std::span<const std::uint32_t> indices) const;
    GLuint name() const { return buffer_.name(); }

private:
    /// Indices can be bound only to a vertex array.
    VertexArray array_;
    Buffer buffer_;
};

/// Vertices that are all floats, and optionally indices.
class Geometry {
public:
    /// The number of floats in each attribute, in the order of their locations.
    explicit Geometry(std::initializer_list<int> attributes);

    template <class Vertex>
    void upload(std::span<const Vertex> vertices, std::span<const std::uint32_t> indices = {}) {
        upload_bytes(std::as_bytes(vertices), vertices.size(), indices);
    }

    /// Gives each vertex so many more vectors of four floats, from a buffer of their own.
    void add_vectors(GLuint first_location, int vectors, std::span<const std::byte> bytes);

    void draw() const { draw_part(0, count_); }

    /// Counted in indices, or in vertices if there are none.
    void draw_part(std::size_t first, std::size_t count) const;

    /// Each instance is so many vectors of four floats, at the locations after its own.
    void bind_instances(const Buffer& instances, int vectors, std::size_t first) const;

    /// Both come after `bind_instances`. This one needs it to have indices.
    void draw_instances(std::size_t count) const;

    /// Draws one instance, with a range of other indices than its own.
    void draw_with(const IndexBuffer& indices, std::size_t first, std::size_t count) const;

private:
    void upload_bytes(std::span<const std::byte> bytes, std::size_t count, std::span<const std::uint32_t> indices);

    VertexArray array_;
    Buffer vertices_;
    Buffer indices_;
    std::optional<Buffer> more_vertices_;
    GLuint locations_ = 0;
    std::size_t count_ = 0;
    bool indexed_ = false;
};

/// Gives the bound texture one filter, no mipmaps and no repeats.
void set_sampling(GLint filter);

/// The state for drawing over a finished picture: blended, with no depth and no culling.
void start_flat_drawing(Size size);

/// Places corners in pixels from the top left of a `screen`, and passes on the rest.
inline constexpr std::string_view flat_vertex_shader = R"(
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 colour;
uniform vec2 screen;
out vec2 v_uv;
out vec4 v_colour;
void main() {
    v_uv = uv;
    v_colour = colour;
    gl_Position = vec4((position / screen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
)";

} // namespace gl
} // namespace tickyard
