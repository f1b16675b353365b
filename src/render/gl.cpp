#include "render/gl.h"

#include <numeric>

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

/// Returns what the driver has against it, or nothing.
std::string attach(GLuint program, GLenum stage, const std::string& source) {
    const char* text = source.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    std::array<char, 4096> log{};
    if (compiled == 0) {
        glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    }
    glDeleteShader(shader); // it lasts as long as the program
    return log.data();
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

GLuint RenderTexture::bind(Size size) {
    GLint before = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &before);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    if (std::exchange(size_, size) != size) {
        glBindTexture(GL_TEXTURE_2D, texture_.name());
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
        set_sampling(GL_LINEAR);
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.name(), 0);
    }
    return static_cast<GLuint>(before);
}

void RenderTexture::copy_bound(Size size) {
    const GLuint source = bind(size);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, source);
    glBlitFramebuffer(0, 0, size.width, size.height, 0, 0, size.width, size.height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, source);
}

Program::Program(std::string_view vertex, std::string_view fragment, bool strict) : name_(glCreateProgram()) {
    const std::string heading = mentions(GL_VERSION, "OpenGL ES") || (strict && has_extension("ARB_ES3_compatibility"))
                                    ? "#version 300 es\nprecision highp float;\nprecision highp int;\n"
                                    : "#version 330 core\n";
    std::string log = attach(name_, GL_VERTEX_SHADER, heading + std::string(vertex));
    log += attach(name_, GL_FRAGMENT_SHADER, heading + std::string(fragment));
    glLinkProgram(name_);
    GLint linked = 0;
    glGetProgramiv(name_, GL_LINK_STATUS, &linked);
    std::array<char, 1024> text{};
    if (linked == 0) {
        glGetProgramInfoLog(name_, text.size(), nullptr, text.data());
        glDeleteProgram(name_);
        throw CompileError(log + text.data());
    }
    GLint count = 0;
    glGetProgramiv(name_, GL_ACTIVE_UNIFORMS, &count);
    for (GLuint index = 0; index < static_cast<GLuint>(count); ++index) {
        GLint length = 0;
        GLenum type = 0;
        glGetActiveUniform(name_, index, text.size(), nullptr, &length, &type, text.data());
        uniforms_.push_back({text.data(), type, location(text.data())});
    }
}

void Program::set_each(FunctionRef<std::array<float, 4>(std::string_view)> value_of) const {
    for (const Uniform& uniform : uniforms_) {
        const auto [x, y, z, w] = value_of(uniform.name);
        if (uniform.type == GL_FLOAT || uniform.type == GL_BOOL) {
            glUniform1f(uniform.location, x);
        } else if (uniform.type == GL_INT) {
            glUniform1i(uniform.location, std::abs(x) < 2e9f ? static_cast<GLint>(x) : 0);
        } else if (uniform.type == GL_FLOAT_VEC2) {
            glUniform2f(uniform.location, x, y);
        } else if (uniform.type == GL_FLOAT_VEC3) {
            glUniform3f(uniform.location, x, y, z);
        } else if (uniform.type == GL_FLOAT_VEC4) {
            glUniform4f(uniform.location, x, y, z, w);
        }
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

void Geometry::add_vectors(GLuint first_location, int vectors, std::span<const std::byte> bytes) {
    constexpr int vector_size = 4 * sizeof(float);
    glBindVertexArray(array_.name());
    glBindBuffer(GL_ARRAY_BUFFER, more_vertices_.emplace().name());
    glBufferData(GL_ARRAY_BUFFER, std::ssize(bytes), bytes.data(), GL_STATIC_DRAW);
    for (GLuint vector = 0; vector < static_cast<GLuint>(vectors); ++vector) {
        glEnableVertexAttribArray(first_location + vector);
        glVertexAttribPointer(first_location + vector, 4, GL_FLOAT, GL_FALSE, vectors * vector_size,
                              as_pointer(std::size_t{vector} * vector_size));
    }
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
