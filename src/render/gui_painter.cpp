#include "render/gui_painter.h"

#include <imgui.h>

#include <vector>

namespace tickyard {
namespace {

constexpr std::string_view fragment_shader = R"(
uniform sampler2D atlas;
in vec2 v_uv;
in vec4 v_colour;
out vec4 pixel;
void main() { pixel = v_colour * texture(atlas, v_uv); }
)";

struct Corner {
    ImVec2 position;
    ImVec2 uv;
    ImVec4 colour;
};

} // namespace

GuiPainter::GuiPainter(ImFontAtlas& fonts) : program_(gl::flat_vertex_shader, fragment_shader) {
    unsigned char* pixels = nullptr;
    int width = 0;
    int height = 0;
    fonts.GetTexDataAsRGBA32(&pixels, &width, &height);
    glBindTexture(GL_TEXTURE_2D, atlas_.name());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
}

void GuiPainter::paint(const ImDrawData& data, Size size) {
    gl::start_flat_drawing(size);
    glEnable(GL_SCISSOR_TEST);
    program_.use();
    program_.set("screen", Vec2{data.DisplaySize.x, data.DisplaySize.y});
    glBindTexture(GL_TEXTURE_2D, atlas_.name());
    const auto pixels = [scale = static_cast<float>(size.width) / data.DisplaySize.x](float points) {
        return static_cast<GLint>(points * scale);
    };

    for (int list_index = 0; list_index < data.CmdListsCount; ++list_index) {
        const ImDrawList& list = *data.CmdLists[list_index];
        std::vector<Corner> corners;
        corners.reserve(static_cast<std::size_t>(list.VtxBuffer.Size));
        for (const ImDrawVert& vertex : list.VtxBuffer) {
            corners.push_back({vertex.pos, vertex.uv, ImGui::ColorConvertU32ToFloat4(vertex.col)});
        }
        geometry_.upload(std::span<const Corner>(corners),
                         std::vector<std::uint32_t>(list.IdxBuffer.begin(), list.IdxBuffer.end()));
        for (const ImDrawCmd& command : list.CmdBuffer) {
            const ImVec4 clip = command.ClipRect;
            if (clip.z <= clip.x || clip.w <= clip.y) {
                continue;
            }
            glScissor(pixels(clip.x), size.height - pixels(clip.w), pixels(clip.z - clip.x), pixels(clip.w - clip.y));
            geometry_.draw_part(command.IdxOffset, command.ElemCount);
        }
    }
    glDisable(GL_SCISSOR_TEST);
}

} // namespace tickyard
