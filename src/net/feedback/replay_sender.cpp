#include "net/feedback/replay_sender.h"

#include "core/binary.h"
#include "core/text.h"
#include "core/transformed.h"
#include "net/online/crypto.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

namespace tickyard::net {
namespace {

constexpr Seconds longest_wait_for_receipt = 60;
constexpr Seconds longest_pause = 20;

} // namespace

WebAddress parse_collector_address(std::string_view url) {
    try {
        return parse_web_address(lower_case(url).starts_with("http") ? fmt::format("ws{}", url.substr(4)) : url);
    } catch (const Error&) {
        throw Error(fmt::format("'{}' is not the address of a collector", url),
                    "write http://HOST:PORT, or https://HOST behind TLS");
    }
}

ReplaySender::ReplaySender(WebAddress collector, std::shared_ptr<const GrowingReplay> replay)
    : collector_(std::move(collector)), replay_(std::move(replay)),
      secret_(fmt::format("{:016x}{:016x}", secure_random_number(), secure_random_number())),
      sockets_({.message_bytes = Parcel::longest_message, .waiting_bytes = 4 * Parcel::longest_message}) {}

std::size_t ReplaySender::delivered() const {
    const bool has_files = std::ranges::all_of(replay_->files, [&](const auto& file) {
        return sizes_.contains(file.first) && sizes_.at(file.first) >= file.second.size;
    });
    return has_files && sizes_.contains("") ? sizes_.at("") : 0;
}

Parcel ReplaySender::next_parcel() {
    Parcel parcel{secret_};
    std::size_t room = Parcel::most_bytes;
    const auto add = [&](const std::string& name, std::size_t size, std::string_view bytes) {
        const std::size_t offset = std::min(sizes_.contains(name) ? sizes_.at(name) : 0, bytes.size());
        const std::string_view part = bytes.substr(offset, room);
        parcel.parts.push_back(
            {name, static_cast<std::int64_t>(size), static_cast<std::int64_t>(offset), std::string(part)});
        room -= part.size();
    };
    add("", 0, replay_->bytes);
    for (const auto& [digest, file] : replay_->files) {
        const auto known = sizes_.find(digest);
        if (parcel.parts.size() == Parcel::most_parts || (known != sizes_.end() && known->second >= file.size)) {
            continue;
        }
        // Most often another player has sent it already, so the first part only asks.
        if (known == sizes_.end()) {
            add(digest, file.size, "");
        } else if (room > 0) {
            open_file_ = open_file_.first == digest ? std::move(open_file_) : std::pair(digest, file.read());
            add(digest, file.size, open_file_.second);
        }
    }
    return parcel;
}

void ReplaySender::send_rest() {
    if (is_connected_ && !is_up_to_date()) {
        const Parcel parcel = next_parcel();
        awaited_.push_back(transformed(parcel.parts, &Parcel::Part::file));
        sockets_.send(*connection_, encode_value(to_value(parcel)));
    }
}

void ReplaySender::take(const Receipt& receipt) {
    if (!receipt.refusal.empty() || awaited_.empty() || awaited_.front().size() != receipt.sizes.size()) {
        throw Error(receipt.refusal.empty() ? "it is no collector" : printable(receipt.refusal, 200));
    }
    for (std::size_t part = 0; part < receipt.sizes.size(); ++part) {
        sizes_[awaited_.front()[part]] = static_cast<std::size_t>(receipt.sizes[part]);
    }
    awaited_.pop_front();
    fault_.clear();
    pause_ = 0;
}

void ReplaySender::fail(std::string why, Seconds now) {
    sockets_.close(std::exchange(connection_, std::nullopt).value());
    // A collector closes a connection that has been idle, which is no fault.
    fault_ = is_up_to_date() ? "" : std::move(why);
    is_connected_ = false;
    awaited_.clear();
    pause_ = std::clamp(2 * pause_, 0.5, longest_pause);
    deadline_ = now + pause_;
}

void ReplaySender::update(Seconds now) {
    sockets_.serve(false);
    for (const Transport::Event& event : sockets_.take_events()) {
        try {
            if (event.peer != connection_) {
                continue;
            }
            if (event.kind == Transport::Event::Kind::left) {
                throw Error("it cannot be reached");
            }
            is_connected_ = true;
            if (event.kind == Transport::Event::Kind::message) {
                take(from_value<Receipt>(decode_value(event.bytes)));
            }
        } catch (const Error& error) {
            fail(error.what(), now);
        }
    }
    if (is_up_to_date()) {
        return;
    }
    if (is_connected_ && awaited_.empty()) {
        send_rest();
        deadline_ = now + longest_wait_for_receipt;
    } else if (now >= deadline_ && connection_) {
        fail("it does not answer", now);
    } else if (now >= deadline_) {
        connection_ = sockets_.connect(collector_);
        deadline_ = now + longest_wait_for_receipt;
    }
}

} // namespace tickyard::net
