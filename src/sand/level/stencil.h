// A picture as materials.
#pragma once

#include "sand/atoms/materials.h"
#include "tickyard/core/image.h"

namespace tickyard::sand {

/// Materials, and the colours that stand for them.
using Legend = std::vector<std::pair<Code, Vec3>>;

/// Every material that is not a gas, by its own colour.
Legend usual_legend(const Materials& materials);

class Stencil {
public:
    /// Each pixel stands for the material whose colour is nearest, and covers `scale` cells each way. The legend must
    /// not be empty.
    Stencil(const Image& picture, const Legend& legend, int scale);

    Cell size() const { return {pixels_.x * scale_, pixels_.y * scale_}; }

    /// Nothing where the picture is clear. The cell must be within its size.
    std::optional<Code> at(Cell cell) const {
        const Code code = codes_[static_cast<std::size_t>(std::int64_t{cell.y / scale_} * pixels_.x + cell.x / scale_)];
        return code != wall ? std::optional(code) : std::nullopt;
    }

private:
    Cell pixels_;
    int scale_;
    std::vector<Code> codes_;
};

} // namespace tickyard::sand
