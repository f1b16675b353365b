// What can be done to a draft. Each throws an Error, and changes nothing, if the result would not load.
#pragma once

#include "edit/course/layout_draft.h"

namespace tickyard::edit {

using Selection = LayoutDraft::Selection;

/// Gives each piece the shape that `change` makes of its own.
void reshape(LayoutDraft& draft, const Selection& selection, const std::function<course::Shape(course::Shape)>& change);

void shift(LayoutDraft& draft, const Selection& selection, Vec3 by);

/// About an upright line.
void turn(LayoutDraft& draft, const Selection& selection, Vec3 centre, float degrees);

/// An empty value removes the argument. The key `name` renames.
void set_on_each(LayoutDraft& draft, const Selection& selection,
                 const std::vector<std::pair<std::string, std::string>>& arguments);

bool is_climbable(const course::Shape& shape);

/// Off also removes the flags and the material that would keep it climbable.
void set_climbable(LayoutDraft& draft, const Selection& selection, bool climbable);

void remove(LayoutDraft& draft, const Selection& selection);

/// The copies go together under the last original, so far from where those are. Returns the copies.
Selection duplicate(LayoutDraft& draft, const Selection& selection, Vec3 offset);

/// The keywords that `add` takes, apart from `object TEMPLATE`, `place PART` and `mesh FILE`.
std::vector<std::string_view> palette();

/// After the last of its sort. Returns its line.
std::size_t add(LayoutDraft& draft, std::string_view what, Vec3 at);

} // namespace tickyard::edit
