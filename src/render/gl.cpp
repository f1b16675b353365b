#include "render/gl.h"

#include <array>
#include <numeric>
#include <stdexcept>
#include <string>

namespace tickyard::gl {
namespace {

/// How OpenGL takes an offset into a buffer.
const void* as_pointer(std::size_t offset) {
    return reinterpret_cast<const void*>(offset); // NOLINT(performance-no-int-to-ptr)
}

bool has_word(const GLubyte* text, std::string_view word) {
    return text != nullptr &&
           std::string_view(reinterpret_cast<const char*>(text)).find(word) != std::string_view::npos;
}

void attach(GLuint program, GLenum stage, std::string_view body) {
    const std::string source =
        (mentions(GL_VERSION, "OpenGL ES") ? "#version 300 es\nprecision highp float;\n" : "#version 330 core\n") +
        std::string(body);
    const char* text = source.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled != 0) {
        glDeleteShader(shader); // it lasts as long as the program
        return;
    }
    std::array<char, 1024> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    throw std::runtime_error(std::string("a shader does not compile: ") + log.data());
}

} // namespace

bool mentions(GLenum property, std::string_view word) {
    return has_word(glGetString(property), word);
}

bool has_extension(std::string_view word) {
    GLint count = 0;
    glGetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLint index = 0; index < count; ++index) {
        if (has_word(glGetStringi(GL_EXTENSIONS, static_cast<GLuint>(index)), word)) {
            return true;
        }
    }
    return false;
}

Program::Program(std::string_view vertex, std::string_view fragment) : name_(glCreateProgram()) {
    attach(name_, GL_VERTEX_SHADER, vertex);
    attach(name_, GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(name_);
    GLint linked = 0;
    glGetProgramiv(name_, GL_LINK_STATUS, &linked);
    if (linked == 0) {
        throw std::runtime_error("a shader program does not link");
    }
}

void IndexBuffer::upload(std::span<const std::uint32_t> indices) const {
    glBindVertexArray(array_.name());
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer_.name());
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(indices.size_bytes()), indices.data(),
                 GL_STREAM_DRAW);
}

Geometry::Geometry(std::initializer_list<int> attributes) {
    glBindVertexArray(array_.name());
    glBindBuffer(GL_ARRAY_BUFFER, vertices_.name());
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.name());
    const GLsizei stride =
        std::accumulate(attributes.begin(), attributes.end(), 0) * static_cast<GLsizei>(sizeof(float));
    std::size_t offset = 0;
    for (const int floats : attributes) {
        glEnableVertexAttribArray(locations_);
        glVertexAttribPointer(locations_++, floats, GL_FLOAT, GL_FALSE, stride, as_pointer(offset));
        offset += static_cast<std::size_t>(floats) * sizeof(float);
    }
}

void Geometry::upload_bytes(std::span<const std::byte> bytes, std::size_t count,
                            std::span<const std::uint32_t> indices) {
    glBindVertexArray(array_.name());
    glBindBuffer(GL_ARRAY_BUFFER, vertices_.name());
    glBufferData(GL_ARRAY_BUFFER, std::ssize(bytes), bytes.data(), GL_STATIC_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(indices.size_bytes()), indices.data(),
                 GL_STATIC_DRAW);
    indexed_ = !indices.empty();
    count_ = indexed_ ? indices.size() : count;
}

void Geometry::draw_part(std::size_t first, std::size_t count) const {
    glBindVertexArray(array_.name());
    if (indexed_) {
        glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(count), GL_UNSIGNED_INT,
                       as_pointer(first * sizeof(std::uint32_t)));
    } else {
        glDrawArrays(GL_TRIANGLES, static_cast<GLint>(first), static_cast<GLsizei>(count));
    }
}

void Geometry::bind_instances(const Buffer& instances, int vectors, std::size_t first) const {
    constexpr std::size_t vector_size = 4 * sizeof(float);
    const std::size_t stride = static_cast<std::size_t>(vectors) * vector_size;
    glBindVertexArray(array_.name());
    glBindBuffer(GL_ARRAY_BUFFER, instances.name());
    for (GLuint vector = 0; vector < static_cast<GLuint>(vectors); ++vector) {
        glEnableVertexAttribArray(locations_ + vector);
        glVertexAttribPointer(locations_ + vector, 4, GL_FLOAT, GL_FALSE, static_cast<GLsizei>(stride),
                              as_pointer(first * stride + vector * vector_size));
        glVertexAttribDivisor(locations_ + vector, 1);
    }
}

void Geometry::draw_instances(std::size_t count) const {
    glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(count_), GL_UNSIGNED_INT, nullptr,
                            static_cast<GLsizei>(count));
}

void Geometry::draw_with(const IndexBuffer& indices, std::size_t first, std::size_t count) const {
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices.name());
    draw_part(first, count);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.name());
}

void set_sampling(GLint filter) {
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void start_flat_drawing(Size size) {
    glViewport(0, 0, size.width, size.height);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
}

} // namespace tickyard::gl
