#include "core/suggest.h"
#include "objects/components/systems.h"
#include "objects/figure/model_clips.h"
#include "objects/model/tracks.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

/// Where in a run of `length` seconds it is, after `time`.
double position_in(double time, double length, bool loop, bool reverse) {
    const double period = reverse ? 2 * length : length;
    const double within =
        loop && period > 0 ? time - std::floor(time / period) * period : std::clamp(time, 0.0, period);
    return within > length ? period - within : within;
}

void write(ScriptContext& context, Id id, Key key, Data value) {
    const Property& property = context.scripts.catalogue[key.slot];
    if (key.name.empty() && value.is_number() && property.type != Type::any) {
        // An ease may overshoot.
        const double held = std::clamp(value.number(), property.low, property.high);
        value = property.type == Type::whole ? std::floor(held) : held;
    }
    if (std::optional<Data> fitted = key.name.empty() ? try_conform(property, value) : value) {
        context.store.set(id, key, *fitted);
    }
}

void write_part(ScriptContext& context, Id id, const Animated& target, const Data& part) {
    write(context, id, target.key,
          target.axis ? target.with_part(context.store.get(*context.store.find(id), target.key), part) : part);
}

/// Whether a track breaks off between two of its times: at a key that is stepped to, or where a loop begins again.
bool jumps_between(const Track& track, double from, double to, bool wraps, std::string_view ease) {
    if (wraps && track.frames.front().value != track.frames.back().value) {
        return true;
    }
    return std::ranges::any_of(track.frames, [&](const Track::Frame& key) {
        const bool passed = key.time >= std::min(from, to) && key.time <= std::max(from, to);
        return passed && (key.ease.empty() ? ease : key.ease) == "step";
    });
}

/// Null if the picture is missing, which has been reported.
const SpriteSheet::Tag* tag_named(const ScriptContext& context, const SpriteSheet* sheet, std::string_view image,
                                  std::string_view clip) {
    if (sheet == nullptr && context.scripts.assets.knows(image) && !context.scripts.assets.picture(image)) {
        return nullptr;
    }
    if (sheet != nullptr) {
        if (const auto found = std::ranges::find(sheet->tags, clip, &SpriteSheet::Tag::name);
            found != sheet->tags.end()) {
            return &*found;
        }
    }
    const Place place = context.scripts.guess_place(fmt::format("\"{}", clip));
    if (sheet == nullptr) {
        throw Error(place,
                    fmt::format("the clip '{}' needs a model, or a sprite whose image is an Aseprite file", clip),
                    "for any other sheet, list its frames");
    }
    throw Error(place, fmt::format("'{}' has no clip '{}'", image, clip),
                sheet->tags.empty() ? "it has no tags; add one in Aseprite" : suggest(clip, sheet->tags));
}

struct ClipMoment {
    /// From 1; 0 if the picture is missing.
    std::int64_t frame = 0;
    /// Of the whole clip, in seconds.
    double length = 0;
};

/// It clears `loop` if the file ends the clip.
ClipMoment clip_at(const ScriptContext& context, std::string_view image, std::string_view clip, double time, bool& loop,
                   bool reverse) {
    const std::shared_ptr<const SpriteSheet> sheet = context.scripts.assets.sheet(image);
    const SpriteSheet::Tag* tag = tag_named(context, sheet.get(), image, clip);
    if (tag == nullptr) {
        return {};
    }
    const std::int64_t count = std::ssize(tag->frames);
    const std::int64_t shown = tag->length > 0 ? tag->length : count;
    std::int64_t round = 0;
    std::int64_t whole = 0;
    for (std::int64_t index = 0; index < count; ++index) {
        const std::int64_t duration = sheet->milliseconds[tag->frames[index]];
        round += duration;
        whole += duration * (shown / count + (index < shown % count ? 1 : 0));
    }
    loop = loop && tag->length == 0;
    const double length = static_cast<double>(whole) / 1000;
    std::int64_t left =
        std::min(static_cast<std::int64_t>(position_in(time + 1e-9, length, loop, reverse) * 1000), whole - 1) % round;
    const auto frame =
        std::ranges::find_if(tag->frames, [&](int each) { return (left -= sheet->milliseconds[each]) < 0; });
    return {*frame + 1, length};
}

/// The clip that a model's `locomotion` calls for. Empty if it has none that will do.
std::string_view clip_for_motion(const Store& store, const Object& object, const Model& model) {
    const Vec3 velocity = object.has(Slot::locomotion) ? store.point(object, Slot::velocity) : Vec3{};
    const float pace = length(level(velocity));
    ClipRole role = pace > 3.5f ? ClipRole::run : (pace > 0.1f ? ClipRole::walk : ClipRole::idle);
    if (velocity.z != 0 && !store.flag(object, Slot::grounded)) {
        role = velocity.z > 0 ? ClipRole::jump : ClipRole::fall;
    }
    const Model::Animation* clip = guess_clip(model, role);
    while (clip == nullptr && role != ClipRole::idle) {
        clip = guess_clip(model, role = stand_in_for(role));
    }
    return clip != nullptr ? clip->name : std::string_view();
}

/// Of a model's clip, in seconds.
double length_of_clip(const ScriptContext& context, const Model& model, std::string_view file, std::string_view clip) {
    try {
        return clip.empty() ? 0 : clip_named(model, file, clip).seconds;
    } catch (const Error& error) {
        throw Error(context.scripts.guess_place(fmt::format("\"{}", clip)), error.what(), error.hint());
    }
}

void animate(ScriptContext& context, Id id) {
    Store& store = context.store;
    const Object& object = store.pin(id);
    const auto get = [&](Slot slot) { return store.get(object, slot); };
    const Data frames = get(Slot::frames);
    const Data keys = get(Slot::keys);
    const Data pose = get(Slot::pose);
    const Data file = object.has(Slot::rendermesh) && get(Slot::image).is_nil() ? get(Slot::mesh) : Data();
    const std::shared_ptr<const Model> model = context.scripts.assets.model(file.text());
    Data clip = get(Slot::animation_clip);
    if (model && clip.is_nil() && keys.is_nil() && !model->clips.empty()) {
        clip = clip_for_motion(store, object, *model);
    }

    // Giving it the same frames again on every tick must not hold it at the first.
    Hasher hasher;
    hash_data(hasher, frames);
    hash_data(hasher, pose);
    hash_data(hasher, keys);
    if (!clip.is_nil()) {
        hash_data(hasher, clip);
    }
    const Data shown = static_cast<std::int64_t>(hasher.result() >> 40);
    if (get(Slot::shown) != shown) {
        store.set(id, Slot::time, get(Slot::shown).is_nil() ? get(Slot::time) : Data(0));
        store.set(id, Slot::earlier_pose, get(Slot::latest_pose));
        store.set(id, Slot::latest_pose, model && !clip.is_nil() ? clip : pose);
        if (model && !model->clips.empty()) {
            store.set(id, Slot::earlier_time, get(Slot::clip_time));
            store.set(id, Slot::clip_age, get(Slot::shown).is_nil() ? get(Slot::clip_blend) : Data(0));
        }
        store.set(id, Slot::shown, shown);
    }
    bool loop = get(Slot::animation_loop).is_true();
    const bool reverse = get(Slot::and_back).is_true();
    double longest = model ? length_of_clip(context, *model, file.text(), clip.text()) : 0;
    // A model that is held still shows the `time` that a script gives it.
    const auto pose_model = [&, length = longest] {
        if (!get(Slot::clip_age).is_nil()) {
            store.set(id, Slot::clip_time, position_in(get(Slot::time).number(), length, loop, reverse));
            store.set(id, Slot::clip_age,
                      std::min(get(Slot::clip_age).number() + context.dt_of(object), get(Slot::clip_blend).number()));
        }
    };
    if (!get(Slot::animation_playing).is_true()) {
        pose_model();
        return;
    }

    const double before = get(Slot::time).number();
    const double now = std::clamp(before + get(Slot::animation_speed).number() * context.dt_of(object), -largest_number,
                                  largest_number);
    // A model that is missing has been reported.
    if (!clip.text().empty() && !AssetCache::is_asset(file.text())) {
        const ClipMoment moment = clip_at(context, get(Slot::image).text(), clip.text(), before, loop, reverse);
        longest = moment.length;
        write(context, id, Slot::frame, moment.frame > 0 ? moment.frame : get(Slot::frame));
    } else if (const std::vector<Data>& list = frames.get<Table>().list; !list.empty()) {
        const double rate = get(Slot::frame_rate).number();
        longest = static_cast<double>(list.size()) / rate;
        const auto place = static_cast<std::size_t>(position_in(before + 1e-9, longest, loop, reverse) * rate);
        write(context, id, Slot::frame, list[std::min(place, list.size() - 1)]);
    }

    const std::vector<Track> tracks = tracks_of(keys, context.scripts.catalogue);
    double length = 0;
    for (const Track& track : tracks) {
        length = std::max(length, track.frames.back().time);
    }
    const std::string ease = get(Slot::ease).string();
    for (const Track& track : get(Slot::done).is_true() && !loop && before >= (reverse ? 2 : 1) * length
                                  ? std::span<const Track>()
                                  : std::span(tracks)) {
        const Animated target = track.target();
        const double from = position_in(before, length, loop, reverse);
        const double to = position_in(now, length, loop, reverse);
        const bool relative = get(Slot::relative).is_true();
        const bool moves = track.slot == Slot::position;
        const Data present = relative || moves ? target.part_of(store.get(object, target.key)) : Data();
        const Data earlier = relative || moves ? track.at(from, ease) : Data();
        if (moves && !relative && earlier != present) {
            // It has only now been taken over, or its time has been set.
            write_part(context, id, target, earlier);
            context.trails.note_jump(id);
        }
        const Data value = track.at(to, ease);
        write_part(context, id, target, relative ? moved_along(present, earlier, value, 1).value_or(value) : value);
        if (moves && jumps_between(track, from, to, loop && !reverse && (to - from) * (now - before) < 0, ease)) {
            context.trails.note_jump(id);
        }
    }
    store.set(id, Slot::time, now);
    pose_model();
    store.set(id, Slot::done, !loop && now + 1e-9 >= (reverse ? 2 : 1) * std::max(longest, length));
}

} // namespace

std::int64_t frame_of_clip(const ScriptContext& context, std::string_view image, std::string_view clip, double time) {
    bool loop = true;
    return std::max<std::int64_t>(clip_at(context, image, clip, time, loop, false).frame, 1);
}

void run_animations(ScriptContext& context) {
    for (const Id id : context.store.ids_with(Slot::animation)) {
        try {
            animate(context, id);
        } catch (const Error& error) {
            throw Error(error.place().file.empty() ? context.scripts.guess_place("keys") : error.place(), error.what(),
                        error.hint());
        }
    }
}

void run_tweens(ScriptContext& context) {
    if (context.state.tweens.size() == 0) {
        return;
    }
    // Most tweens are of the same property as the one before.
    std::string last_path;
    std::optional<Animated> target;
    std::exchange(context.state.tweens, {}).for_each([&](Tween tween) {
        if (tween.path != last_path) {
            std::string_view path = last_path = tween.path;
            const std::optional<double Vector::*> axis = take_axis(path);
            const auto [component, property] = split_path(path);
            const std::optional<Key> key = context.scripts.catalogue.find(component, property);
            target = key ? std::optional(Animated{*key, axis}) : std::nullopt;
        }
        if (!target || context.store.find(tween.object) == nullptr) {
            return;
        }
        tween.elapsed += tween.unscaled ? 1.0 / context.rate : context.dt_of(*context.store.find(tween.object));
        if (tween.elapsed + 1e-9 >= tween.seconds) {
            write_part(context, tween.object, *target, tween.to.data);
            if (target->key.slot == Slot::position && (tween.seconds == 0 || tween.ease == "step")) {
                context.trails.note_jump(tween.object);
            }
            return;
        }
        const Data& from = tween.from.data;
        const double share = eased_by(tween.ease, tween.elapsed / tween.seconds);
        write_part(context, tween.object, *target, moved_along(from, from, tween.to.data, share).value_or(from));
        context.state.tweens.put(std::move(tween));
    });
}

} // namespace tickyard::objects
