// The part of OpenGL that we use. It is common to desktop OpenGL 3.3, OpenGL ES 3 and WebGL 2.
#pragma once

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>

#include <GLES2/gl2ext.h>
#else
// Without APIENTRY the header would include windows.h, whose macros have names such as `near`.
#define APIENTRY
#define GL_GLEXT_PROTOTYPES
#include <SDL_opengl.h>
#undef APIENTRY

// clang-format off
#define TICKYARD_GL_FUNCTIONS(X) \
    X(glActiveTexture) X(glAttachShader) X(glBindBuffer) X(glBindFramebuffer) X(glBindRenderbuffer) X(glBindTexture) \
    X(glBindVertexArray) X(glBlendFuncSeparate) X(glBlitFramebuffer) X(glBufferData) X(glCheckFramebufferStatus) \
    X(glClear) X(glClearColor) X(glColorMask) X(glCompileShader) X(glCreateProgram) X(glCreateShader) \
    X(glDeleteBuffers) X(glDeleteFramebuffers) X(glDeleteProgram) X(glDeleteRenderbuffers) X(glDeleteShader) \
    X(glDeleteTextures) X(glDeleteVertexArrays) X(glDepthFunc) X(glDepthMask) X(glDisable) X(glDrawArrays) \
    X(glDrawBuffers) X(glDrawElements) X(glDrawElementsInstanced) X(glEnable) X(glEnableVertexAttribArray) X(glFinish) \
    X(glFlush) X(glFramebufferRenderbuffer) X(glFramebufferTexture2D) X(glFrontFace) X(glGenBuffers) \
    X(glGenFramebuffers) X(glGenRenderbuffers) X(glGenTextures) X(glGenVertexArrays) X(glGenerateMipmap) \
    X(glGetActiveUniform) X(glGetError) X(glGetFloatv) X(glGetIntegerv) X(glGetProgramInfoLog) X(glGetProgramiv) \
    X(glGetShaderInfoLog) X(glGetShaderiv) X(glGetString) X(glGetStringi) X(glGetUniformLocation) X(glLinkProgram) \
    X(glPixelStorei) X(glPolygonOffset) X(glReadBuffer) X(glReadPixels) X(glRenderbufferStorageMultisample) \
    X(glScissor) X(glShaderSource) X(glTexImage2D) X(glTexParameterf) X(glTexParameteri) X(glTexSubImage2D) \
    X(glUniform1f) X(glUniform1i) X(glUniform2f) X(glUniform3f) X(glUniform4f) X(glUseProgram) \
    X(glVertexAttribDivisor) X(glVertexAttribPointer) X(glViewport)
// clang-format on

namespace tickyard {

// A desktop's driver gives its functions only as the program runs. In our namespace these pointers hide the header's
// declarations, so a call is written in the same way for every target.
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares that name.
#define TICKYARD_GL_POINTER(name) inline decltype(&::name) name = nullptr;
TICKYARD_GL_FUNCTIONS(TICKYARD_GL_POINTER) // NOLINT(bugprone-macro-parentheses, readability-identifier-naming)
#undef TICKYARD_GL_POINTER

} // namespace tickyard
#endif

namespace tickyard::gl {

/// Call it once a context is current. Returns whether the driver has them all.
[[nodiscard]] bool load_functions();

} // namespace tickyard::gl
