#include "render/gl.h"

#include <array>
#include <numeric>
#include <stdexcept>
#include <string>

namespace tickyard::gl {
namespace {

void attach(GLuint program, GLenum stage, std::string_view body) {
    const std::string source = "#version 300 es\nprecision highp float;\n" + std::string(body);
    const char* text = source.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader); // it lasts as long as the program
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled != 0) {
        return;
    }
    std::array<char, 1024> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    throw std::runtime_error(std::string("a shader does not compile: ") + log.data());
}

} // namespace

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

Geometry::Geometry(std::initializer_list<int> attributes) {
    glBindVertexArray(array_.name());
    glBindBuffer(GL_ARRAY_BUFFER, vertices_.name());
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.name());
    const GLsizei stride =
        std::accumulate(attributes.begin(), attributes.end(), 0) * static_cast<GLsizei>(sizeof(float));
    GLuint location = 0;
    std::size_t offset = 0;
    for (const int floats : attributes) {
        glEnableVertexAttribArray(location);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): this is how OpenGL takes an offset
        glVertexAttribPointer(location++, floats, GL_FLOAT, GL_FALSE, stride, reinterpret_cast<const void*>(offset));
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
    count_ = static_cast<GLsizei>(indexed_ ? indices.size() : count);
}

void Geometry::draw(GLenum mode) const {
    glBindVertexArray(array_.name());
    if (indexed_) {
        glDrawElements(mode, count_, GL_UNSIGNED_INT, nullptr);
    } else {
        glDrawArrays(mode, 0, count_);
    }
}

} // namespace tickyard::gl
