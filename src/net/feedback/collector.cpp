#include "net/feedback/collector.h"

#include "core/binary.h"
#include "tickyard/core/fields.h"

namespace tickyard::net {
namespace {

constexpr int most_senders = 400;

/// A silent connection is closed after this long, to make room. Its game connects again when it has more to send.
constexpr Seconds longest_silence = 60;

/// In bytes of the rate limit: what it costs to answer any parcel, and to look for each of its parts.
constexpr double cost_of_a_parcel = 10'000;
constexpr double cost_of_a_part = 500;

} // namespace

Collector::Collector(const Address& listen, const std::filesystem::path& page, Inbox& inbox, double bytes_a_second)
    : sockets_(listen, {most_senders, Parcel::longest_message, Parcel::longest_message},
               {"This is a Tickyard collector, and it is running.\n", page}),
      inbox_(inbox), bytes_a_second_(bytes_a_second) {}

std::vector<std::string> Collector::serve() {
    sockets_.serve(true);
    const Seconds now = steady_seconds();
    std::vector<std::string> refusals;
    for (const auto& [kind, connection, bytes] : sockets_.take_events()) {
        if (kind == Transport::Event::Kind::joined) {
            senders_.insert_or_assign(connection, Sender{{bytes_a_second_, bytes_a_second_}, now});
        } else if (kind == Transport::Event::Kind::left) {
            senders_.erase(connection);
        } else if (const auto sender = senders_.find(connection); sender != senders_.end()) {
            const Receipt receipt = inbox_.take(bytes, now);
            sender->second.heard_at = now;
            sender->second.bytes.spend(cost_of_a_parcel + static_cast<double>(bytes.size()) +
                                       cost_of_a_part * static_cast<double>(receipt.sizes.size()));
            sockets_.send(connection, encode_value(to_value(receipt)));
            if (!receipt.refusal.empty()) {
                refusals.push_back(receipt.refusal);
                sockets_.close(connection);
                senders_.erase(sender);
            }
        }
    }
    for (auto entry = senders_.begin(); entry != senders_.end();) {
        auto& [connection, sender] = *entry;
        const bool may_send = sender.bytes.has_tokens(now);
        sender.heard_at = may_send ? sender.heard_at : now;
        const bool is_silent = now - sender.heard_at > longest_silence;
        is_silent ? sockets_.close(connection) : sockets_.set_reading(connection, may_send);
        entry = is_silent ? senders_.erase(entry) : std::next(entry);
    }
    return refusals;
}

} // namespace tickyard::net
