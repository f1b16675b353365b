#include "net/online/input_packet.h"

#include "core/binary.h"
#include "core/text.h"
#include "sim/actions.h"

namespace tickyard::net {
namespace {

constexpr std::size_t input_bytes_a_packet = 1000;
constexpr int longest_run = 250;

/// An input is encoded as a byte of these flags, and then each part that they name. Other parts are predicted from the
/// previous input.
enum Part : std::uint8_t {
    absent_part = 1,
    buttons_part = 2,
    left_part = 4,
    right_part = 8,
    look_part = 16,
    /// The commands, the actions, the text and the wheel.
    rare_part = 32,
    pointer_part = 64,
    no_pointer_part = 128,
};

void add_input(std::string& bytes, const Input& input, const Input& last) {
    const std::size_t head = bytes.size();
    bytes += static_cast<char>((input.present ? 0 : absent_part) | (input.pointer ? 0 : no_pointer_part));
    const auto has = [&](Part part, bool changed) {
        bytes[head] = static_cast<char>(bytes[head] | (changed ? part : 0));
        return changed;
    };
    if (has(buttons_part, input.buttons != last.buttons)) {
        append_number(bytes, input.buttons.bits);
    }
    if (has(left_part, input.left != last.left)) {
        append_number(bytes, input.left);
    }
    if (has(right_part, input.right != last.right)) {
        append_number(bytes, input.right);
    }
    if (has(look_part, input.look != Look{})) {
        append_signed(bytes, input.look.x);
        append_signed(bytes, input.look.y);
    }
    if (has(rare_part,
            !input.commands.empty() || input.actions != last.actions || !input.text.empty() || input.wheel != 0)) {
        for (const std::vector<std::string>* list : {&input.commands, &input.actions}) {
            append_count(bytes, list->size());
            for (const std::string& text : *list) {
                append_text(bytes, text);
            }
        }
        append_text(bytes, input.text);
        append_number(bytes, input.wheel);
    }
    if (has(pointer_part, input.pointer && input.pointer != last.pointer)) {
        const Pointer from = last.pointer.value_or(Pointer{});
        append_signed(bytes, input.pointer->x - from.x);
        append_signed(bytes, input.pointer->y - from.y);
    }
}

/// Reads a difference and adds it to `base`. The sum must lie between the two limits.
template <class Number>
Number read_from(ByteReader& reader, std::int64_t base, std::int64_t low, std::int64_t high) {
    const std::int64_t step = reader.signed_count();
    ByteReader::require(step >= low - base && step <= high - base);
    return static_cast<Number>(base + step);
}

int read_frame(ByteReader& reader, int base) {
    return read_from<int>(reader, base, 0, last_frame);
}

std::int16_t read_short(ByteReader& reader, int base) {
    return read_from<std::int16_t>(reader, base, INT16_MIN, INT16_MAX);
}

Stick read_stick(ByteReader& reader) {
    const auto stick = reader.number<Stick>();
    ByteReader::require(std::abs(stick.x) <= 100 && std::abs(stick.y) <= 100);
    return stick;
}

void read_rare_part(ByteReader& reader, Input& input) {
    std::size_t size = 0;
    for (std::uint64_t left = reader.count(); left > 0; --left) {
        const std::string& command = input.commands.emplace_back(reader.text());
        size += command.size() + 1;
        ByteReader::require(size <= most_command_bytes && is_sendable(command));
    }
    input.actions.clear();
    for (std::uint64_t left = reader.count(); left > 0; --left) {
        const std::string_view name = reader.text();
        ByteReader::require(left <= most_actions && is_action_name(name) &&
                            (input.actions.empty() || input.actions.back() < name));
        input.actions.emplace_back(name);
    }
    input.text = reader.text();
    ByteReader::require(input.text.size() <= most_typed_bytes && is_sendable(input.text));
    input.wheel = reader.number<std::int8_t>();
}

Input read_input(ByteReader& reader, const Input& last) {
    const auto parts = reader.number<std::uint8_t>();
    const auto has = [parts](Part part) { return (parts & part) != 0; };
    Input input = held_part(last);
    input.present = !has(absent_part);
    input.buttons = has(buttons_part) ? Buttons{reader.number<std::uint16_t>()} : last.buttons;
    input.left = has(left_part) ? read_stick(reader) : last.left;
    input.right = has(right_part) ? read_stick(reader) : last.right;
    if (has(look_part)) {
        input.look = {read_short(reader, 0), read_short(reader, 0)};
    }
    if (has(rare_part)) {
        read_rare_part(reader, input);
    }
    if (has(no_pointer_part)) {
        input.pointer.reset();
    } else if (has(pointer_part)) {
        const Pointer from = last.pointer.value_or(Pointer{});
        input.pointer = Pointer{read_short(reader, from.x), read_short(reader, from.y)};
    }
    return input;
}

} // namespace

bool is_sendable(std::string_view command) {
    return command.size() < most_command_bytes && printable(command) == command;
}

std::string encode_packet(const InputPacket& packet) {
    std::string bytes;
    append_signed(bytes, packet.frame);
    append_signed(bytes, packet.confirmed - packet.frame);
    append_count(bytes, 2 * packet.seats.size() + (packet.chain ? 1 : 0));
    if (packet.chain) {
        append_number(bytes, *packet.chain);
    }
    const auto runs = std::ranges::count_if(packet.seats, [](const auto& seat) { return !seat.inputs.empty(); });
    for (const InputPacket::Seat& seat : packet.seats) {
        std::string run;
        std::size_t count = 0;
        for (; count < seat.inputs.size() && run.size() * runs < input_bytes_a_packet; ++count) {
            add_input(run, seat.inputs[count], count > 0 ? seat.inputs[count - 1] : Input{});
        }
        append_signed(bytes, seat.has - packet.frame);
        append_count(bytes, count);
        if (count > 0) {
            append_signed(bytes, seat.first - packet.frame);
            bytes += run;
        }
    }
    return bytes;
}

InputPacket decode_packet(std::string_view bytes) {
    ByteReader reader(bytes);
    InputPacket packet{.frame = read_frame(reader, 0)};
    packet.confirmed = read_frame(reader, packet.frame);
    const std::uint64_t shape = reader.count();
    ByteReader::require(shape / 2 <= most_players);
    if (shape % 2 == 1) {
        packet.chain = reader.number<Hash>();
    }
    packet.seats.resize(shape / 2);
    for (InputPacket::Seat& seat : packet.seats) {
        seat.has = read_frame(reader, packet.frame);
        const std::uint64_t count = reader.count();
        ByteReader::require(count <= longest_run);
        seat.first = count > 0 ? read_frame(reader, packet.frame) : 0;
        while (seat.inputs.size() < count) {
            seat.inputs.push_back(read_input(reader, seat.inputs.empty() ? Input{} : seat.inputs.back()));
        }
    }
    ByteReader::require(reader.rest().empty());
    return packet;
}

std::vector<InputPacket::Seat> unacknowledged_inputs(const InputLog& log, std::span<const int> from, int until) {
    std::vector<InputPacket::Seat> seats;
    for (int seat = 0; seat < log.seats(); ++seat) {
        const int first = std::max(from[static_cast<std::size_t>(seat)], log.first());
        InputPacket::Seat& received = seats.emplace_back(InputPacket::Seat{std::min(log.end(seat), until), first});
        for (int frame = first; frame < std::min(received.has, first + longest_run); ++frame) {
            received.inputs.push_back(log.at(seat, frame));
        }
    }
    return seats;
}

void add_inputs(InputLog& log, int seat, const InputPacket::Seat& received, int until) {
    until = std::min(until, received.first + static_cast<int>(received.inputs.size()));
    while (log.end(seat) >= received.first && log.end(seat) < until) {
        log.add(seat, received.inputs[static_cast<std::size_t>(log.end(seat) - received.first)]);
    }
}

} // namespace tickyard::net
