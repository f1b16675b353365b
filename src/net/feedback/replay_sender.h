#pragma once

#include "core/files.h"
#include "net/feedback/parcel.h"
#include "net/relay/web_sockets.h"

#include <deque>

namespace tickyard::net {

/// A thin replay that is being recorded, and its files by their digests.
struct GrowingReplay {
    std::string bytes;
    std::map<std::string, LazyFile> files;
};

/// `http://`, `https://`, `ws://` or `wss://`. Throws an Error.
WebAddress parse_collector_address(std::string_view url);

/// Keeps a collector up to date with one replay. It never waits, and it connects again whenever it has to.
class ReplaySender {
public:
    ReplaySender(WebAddress collector, std::shared_ptr<const GrowingReplay> replay);

    void update(Seconds now);

    /// Sends what is left without waiting for a receipt, as a page must when it is closed.
    void send_rest();

    /// How much of the replay the collector has. It is 0 until that has all of the game's files too.
    std::size_t delivered() const;
    bool is_up_to_date() const { return delivered() == replay_->bytes.size(); }

    /// Why the last attempt failed. Empty if it did not.
    const std::string& fault() const { return fault_; }

private:
    Parcel next_parcel();
    void take(const Receipt& receipt);
    void fail(std::string why, Seconds now);

    WebAddress collector_;
    std::shared_ptr<const GrowingReplay> replay_;
    std::string secret_;
    WebSockets sockets_;
    std::optional<int> connection_;
    bool is_connected_ = false;
    /// How much the collector has of each part, if it has said.
    std::map<std::string, std::size_t> sizes_;
    /// The parts of each parcel that has no receipt yet.
    std::deque<std::vector<std::string>> awaited_;
    /// The file that is on its way, so that it is read only once.
    std::pair<std::string, std::string> open_file_;
    /// When it connects again, or gives up waiting.
    Seconds deadline_ = 0;
    Seconds pause_ = 0;
    std::string fault_;
};

} // namespace tickyard::net
