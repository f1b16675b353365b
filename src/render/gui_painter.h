#pragma once

#include "render/gl.h"

struct ImDrawData;
struct ImFontAtlas;

namespace tickyard {

/// Draws Dear ImGui's lists into the bound framebuffer.
class GuiPainter {
public:
    explicit GuiPainter(ImFontAtlas& fonts);

    void paint(const ImDrawData& data, Size size);

private:
    gl::Program program_;
    gl::Geometry geometry_{2, 2, 4};
    gl::Texture atlas_;
};

} // namespace tickyard
