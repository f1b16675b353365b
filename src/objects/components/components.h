// The components that the engine knows.
#pragma once

#include "objects/model/types.h"

namespace tickyard::objects {

/// Where a value is kept. A component has a slot that says whether an object has it, and then one for each of its
/// properties. The slots of users' components follow these. Saves and hashes go by name, so the order may change.
enum class Slot : std::uint16_t { // NOLINT(performance-enum-size): users' slots need the room
    posori,
    position,
    orientation,
    parent,
    generic,
    collider,
    box,
    sphere,
    capsule,
    cylinder,
    collider_mesh,
    collider_offset,
    layer,
    solid,
    one_way,
    climb,
    tag,
    collider_enabled,
    rendermesh,
    mesh,
    tint,
    opacity,
    scale,
    mesh_offset,
    mesh_position,
    mesh_orientation,
    texture,
    glow,
    shadow,
    mesh_visible,
    hidden_parts,
    first_person,
    spawner,
    spawn_template,
    every,
    max_alive,
    total,
    spawner_enabled,
    alive,
    spawned,
    brood,
    waited,
    light,
    light_colour,
    brightness,
    light_range,
    light_offset,
    light_enabled,
    light_angle,
    sound,
    clip,
    volume,
    pitch,
    loop,
    playing,
    sound_range,
    label,
    label_text,
    label_size,
    label_colour,
    label_offset,
    bar,
    label_range,
    label_visible,
    label_font,
    label_width,
    label_outline,
    camera,
    active,
    field_of_view,
    follow,
    camera_offset,
    behind,
    lag,
    look_at,
    aim,
    zoom,
    confine,
    avoid_walls,
    locomotion,
    velocity,
    gravity,
    step,
    slope,
    max_fall,
    bounce,
    turn_rate,
    stopped_by,
    pushable,
    goal,
    speed,
    near,
    spacing,
    grounded,
    ground,
    wall,
    arrived,
    route,
    replan,
    steered,
    animation,
    frames,
    frame_rate,
    animation_clip,
    clip_blend,
    pose,
    keys,
    ease,
    relative,
    animation_loop,
    and_back,
    animation_speed,
    animation_playing,
    time,
    done,
    shown,
    latest_pose,
    earlier_pose,
    clip_time,
    earlier_time,
    clip_age,
    sprite,
    image,
    frame,
    frame_size,
    sheet_corner,
    sheet_spacing,
    sprite_size,
    sprite_scale,
    flip,
    flip_y,
    sprite_tint,
    sprite_opacity,
    order,
    sprite_offset,
    round,
    sprite_visible,
    flash,
    flash_colour,
    blend,
    sprite_glow,
    slice,
    shader,
    uniforms,
    particles,
    particle_rate,
    particle_life,
    particle_speed,
    particle_direction,
    particle_spread,
    particle_gravity,
    particle_drag,
    particle_area,
    particle_vary,
    particle_size,
    particle_end_size,
    particle_colour,
    particle_end_colour,
    particle_opacity,
    particle_end_opacity,
    particle_spin,
    particle_shape,
    particle_image,
    particle_frame_size,
    particle_frames,
    particle_blend,
    particle_glow,
    particle_order,
    particle_offset,
    emitting,
    unscaled,
    attachment,
    attached_to,
    bone,
    bone_scale,
    bone_offset,
    bone_orientation,
    count,
};

/// Whether an object's collider depends on it: where it is, what shape it has, or what a query tells of it.
constexpr bool affects_collider(Slot slot) {
    return (slot <= Slot::mesh && slot != Slot::generic) || slot == Slot::scale || slot == Slot::mesh_offset ||
           slot == Slot::locomotion || slot == Slot::pushable || slot == Slot::spacing;
}

/// A collider has one of these.
inline constexpr std::array shape_slots{Slot::box, Slot::sphere, Slot::capsule, Slot::cylinder, Slot::collider_mesh};

constexpr bool is_shape(Slot slot) {
    return slot >= shape_slots.front() && slot <= shape_slots.back();
}

struct Property : Field {
    Slot slot{};
    /// The slot of the component that it is part of. For a component itself, the same as `slot`.
    Slot component{};
    /// Only the engine writes it.
    bool read_only = false;
    /// The engine's own bookkeeping, which probes, the inspector and the manual leave out.
    bool hidden = false;
    /// Of `COMPONENT.PROPERTY`.
    Hash name_hash = 0;

    bool is_component() const { return slot == component; }
};

/// The built-in ones, and the endings of the files that will do.
std::vector<std::string_view> mesh_choices();
std::vector<std::string_view> sound_choices();
std::vector<std::string_view> font_choices();
std::vector<std::string_view> shader_choices();
std::vector<std::string_view> picture_choices(std::vector<std::string_view> built_in = {});

/// In the order of `Slot`.
const std::vector<Property>& built_in_properties();

} // namespace tickyard::objects
