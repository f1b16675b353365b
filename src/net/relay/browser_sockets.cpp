// `WebSockets` in a web page.
#include "net/relay/web_sockets.h"

#include <emscripten/emscripten.h>
#include <emscripten/websocket.h>
#include <fmt/core.h>

#include <set>
#include <utility>

EM_JS_DEPS(browser_sockets, "emscripten_websocket_new");

namespace tickyard::net {

/// The browser calls back between frames, never during one. Its number for a socket is the connection's.
struct WebSockets::Context {
    using Kind = Transport::Event::Kind;

    Limits limits;
    std::set<int> connections;
    std::vector<Transport::Event> events;

    void drop(int connection) {
        if (connections.erase(connection) > 0) {
            emscripten_websocket_close(connection, 1000, "");
            emscripten_websocket_delete(connection);
        }
    }

    void lose(int connection, std::string why) {
        drop(connection);
        events.push_back({Kind::left, connection, std::move(why)});
    }

    static bool on_open(int /*type*/, const EmscriptenWebSocketOpenEvent* event, void* self) {
        static_cast<Context*>(self)->events.push_back({Kind::joined, event->socket});
        return true;
    }

    static bool on_close(int /*type*/, const EmscriptenWebSocketCloseEvent* event, void* self) {
        static_cast<Context*>(self)->lose(event->socket, "");
        return true;
    }

    static bool on_message(int /*type*/, const EmscriptenWebSocketMessageEvent* event, void* self) {
        Context& context = *static_cast<Context*>(self);
        if (event->numBytes > context.limits.message_bytes) {
            context.lose(event->socket, "a message was too long");
        } else {
            context.events.push_back({Kind::message, event->socket, {event->data, event->data + event->numBytes}});
        }
        return true;
    }
};

namespace {

/// Below 1 if the browser refuses, as it does ws:// from a page that came by https://.
int open_browser_socket(const std::string& url) {
    EmscriptenWebSocketCreateAttributes attributes{url.c_str(), nullptr, false};
    // clang-format off
    return EM_ASM_INT({ try { return _emscripten_websocket_new($0); } catch { return -1; } }, &attributes);
    // clang-format on
}

} // namespace

WebSockets::WebSockets(Limits limits) : context_(std::make_unique<Context>(limits)) {}

WebSockets::~WebSockets() {
    while (!context_->connections.empty()) {
        context_->drop(*context_->connections.begin());
    }
}

int WebSockets::connect(const WebAddress& to) {
    const int connection =
        open_browser_socket(fmt::format("{}://{}{}", to.secure ? "wss" : "ws", text_of(to.address), to.path));
    if (connection <= 0) {
        context_->lose(-1, "the browser refuses that address");
        return -1;
    }
    context_->connections.insert(connection);
    emscripten_websocket_set_onopen_callback(connection, context_.get(), Context::on_open);
    emscripten_websocket_set_onclose_callback(connection, context_.get(), Context::on_close);
    emscripten_websocket_set_onmessage_callback(connection, context_.get(), Context::on_message);
    return connection;
}

void WebSockets::send(int connection, std::string_view bytes) {
    constexpr unsigned short open = 1;
    unsigned short state = 0;
    std::size_t waiting = 0;
    if (!context_->connections.contains(connection)) {
        return;
    }
    emscripten_websocket_get_ready_state(connection, &state);
    emscripten_websocket_get_buffered_amount(connection, &waiting);
    if (waiting > context_->limits.waiting_bytes) {
        context_->lose(connection, "too much is waiting to be sent");
    } else if (state == open) {
        std::string message(bytes);
        emscripten_websocket_send_binary(connection, message.data(), static_cast<std::uint32_t>(message.size()));
    }
}

void WebSockets::close(int connection) {
    context_->drop(connection);
    // The browser will use its number again.
    std::erase_if(context_->events, [&](const Transport::Event& event) { return event.peer == connection; });
}

void WebSockets::serve(bool /*wait*/) {}

std::vector<Transport::Event> WebSockets::take_events() {
    return std::exchange(context_->events, {});
}

} // namespace tickyard::net
