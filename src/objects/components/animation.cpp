#include "objects/components/systems.h"
#include "objects/model/tracks.h"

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

void animate(ScriptContext& context, Id id) {
    Store& store = context.store;
    const Object& object = store.pin(id);
    const auto get = [&](Slot slot) { return store.get(object, slot); };
    const Data frames = get(Slot::frames);
    const Data keys = get(Slot::keys);
    const Data pose = get(Slot::pose);

    // Giving it the same frames again on every tick must not hold it at the first.
    Hasher hasher;
    hash_data(hasher, frames);
    hash_data(hasher, pose);
    hash_data(hasher, keys);
    const Data shown = static_cast<std::int64_t>(hasher.result() >> 40);
    if (get(Slot::shown) != shown) {
        store.set(id, Slot::time, get(Slot::shown).is_nil() ? get(Slot::time) : Data(0));
        store.set(id, Slot::earlier_pose, get(Slot::latest_pose));
        store.set(id, Slot::latest_pose, pose);
        store.set(id, Slot::shown, shown);
    }
    if (!get(Slot::animation_playing).is_true()) {
        return;
    }

    const bool loop = get(Slot::animation_loop).is_true();
    const bool reverse = get(Slot::and_back).is_true();
    const double before = get(Slot::time).number();
    const double now =
        std::clamp(before + get(Slot::animation_speed).number() * context.dt(), -largest_number, largest_number);
    double longest = 0;
    if (const std::vector<Data>& list = frames.get<Table>().list; !list.empty()) {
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
    store.set(id, Slot::done, !loop && now + 1e-9 >= (reverse ? 2 : 1) * std::max(longest, length));
}

} // namespace

void run_animations(ScriptContext& context) {
    for (const Id id : context.store.ids_with(Slot::animation)) {
        try {
            animate(context, id);
        } catch (const Error& error) {
            throw Error(context.scripts.guess_place("keys"), error.what(), error.hint());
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
        tween.elapsed += context.dt();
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
