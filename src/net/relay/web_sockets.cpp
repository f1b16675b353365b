#include "net/relay/web_sockets.h"

#include "core/disk.h"
#include "core/os/os.h"
#include "core/text.h"
#include "tickyard/core/error.h"

#include <fmt/core.h>
#include <libwebsockets.h>
#include <mbedtls/pem.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <deque>
#include <map>
#include <utility>

namespace tickyard::net {
namespace {

/// The user's or else the system's, as PEM. libwebsockets takes all or none, so any that Mbed TLS cannot read are left
/// out first.
std::string trusted_certificates() {
    mbedtls_x509_crt chain;
    mbedtls_x509_crt_init(&chain);
    const std::unique_ptr<mbedtls_x509_crt, decltype(&mbedtls_x509_crt_free)> owner(&chain, mbedtls_x509_crt_free);
    const char* chosen = std::getenv("SSL_CERT_FILE");
    const bool is_chosen = chosen != nullptr && *chosen != '\0';
    for (const std::string& bytes : is_chosen ? std::vector{read_file(chosen)} : os::root_certificates()) {
        // PEM is known by its closing zero, which DER ignores.
        mbedtls_x509_crt_parse(&chain, reinterpret_cast<const unsigned char*>(bytes.c_str()), bytes.size() + 1);
    }
    std::string pem;
    for (const mbedtls_x509_crt* each = &chain; each != nullptr && each->raw.len > 0; each = each->next) {
        std::vector<unsigned char> text(2 * each->raw.len + 100);
        std::size_t size = 0;
        mbedtls_pem_write_buffer("-----BEGIN CERTIFICATE-----\n", "-----END CERTIFICATE-----\n", each->raw.p,
                                 each->raw.len, text.data(), text.size(), &size);
        pem += reinterpret_cast<const char*>(text.data());
    }
    return pem;
}

bool is_ipv4_address(std::string_view host) {
    const std::vector<std::string_view> parts = split(host, '.');
    return parts.size() == 4 && std::ranges::all_of(parts, [](std::string_view part) {
               const std::optional<std::int64_t> number = parse_whole(part);
               return number >= 0 && number <= 255;
           });
}

} // namespace

struct WebSockets::Context {
    struct Connection {
        int number = 0;
        lws* socket = nullptr;
        bool closing = false;
        std::string inbox;
        /// Each has room in front for its header.
        std::deque<std::string> outbox;
        std::size_t waiting = 0;
    };

    Limits limits;
    FrontPage front_page;
    std::map<int, Connection> connections;
    int last_number = 0;
    std::vector<Transport::Event> events;
    std::array<lws_protocols, 2> protocols{{{"tickyard", dispatch}, {}}};
    lws_sorted_usec_list_t alarm{};
    lws_vhost* host = nullptr;
    /// Last, since closing it calls back.
    std::unique_ptr<lws_context, decltype(&lws_context_destroy)> library{nullptr, lws_context_destroy};

    Context(const Address* listen, Limits given) : limits(given) {
        lws_set_log_level(0, nullptr);
        lws_context_creation_info info{};
        info.user = this;
        info.protocols = protocols.data();
        info.uid = static_cast<decltype(info.uid)>(-1);
        info.gid = static_cast<decltype(info.gid)>(-1);
        // Past this it takes no more connections, whether or not they have become WebSockets yet.
        info.fd_limit_per_thread = static_cast<unsigned>(limits.connections) + 8;
        info.options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS;
        info.options |= listen != nullptr ? LWS_SERVER_OPTION_DISABLE_IPV6 | LWS_SERVER_OPTION_FAIL_UPON_UNABLE_TO_BIND
                                          : LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT;
        info.port = listen != nullptr ? listen->port : CONTEXT_PORT_NO_LISTEN;
        info.iface = listen != nullptr && listen->host != "0.0.0.0" ? listen->host.c_str() : nullptr;
        // It would otherwise send even loopback to whatever `http_proxy` names.
        info.http_proxy_address = "";
        const std::string certificates = listen == nullptr ? trusted_certificates() : "";
        info.client_ssl_ca_mem = certificates.data();
        info.client_ssl_ca_mem_len = static_cast<unsigned>(certificates.size());
        library.reset(lws_create_context(&info));
        host = library ? lws_create_vhost(library.get(), &info) : nullptr;
    }

    Connection* find(int number) {
        const auto found = connections.find(number);
        return found != connections.end() && found->second.socket != nullptr ? &found->second : nullptr;
    }

    Connection& add() {
        last_number = last_number % 1'000'000'000 + 1;
        return connections[last_number] = {last_number};
    }

    void remove(Connection& connection, std::string why) {
        if (!connection.closing) {
            events.push_back({Transport::Event::Kind::left, connection.number, std::move(why)});
        }
        connections.erase(int{connection.number});
    }

    bool receive(Connection& connection, std::string_view bytes) {
        if (connection.inbox.size() + bytes.size() + lws_remaining_packet_payload(connection.socket) >
            limits.message_bytes) {
            return say_goodbye(connection.socket, LWS_CLOSE_STATUS_MESSAGE_TOO_LARGE);
        }
        connection.inbox += connection.closing ? "" : bytes;
        if (lws_is_final_fragment(connection.socket) != 0 && !connection.closing) {
            events.push_back({Transport::Event::Kind::message, connection.number, std::exchange(connection.inbox, {})});
        }
        return true;
    }

    static bool write(Connection& connection) {
        for (; !connection.outbox.empty(); connection.outbox.pop_front()) {
            std::string& message = connection.outbox.front();
            if (lws_send_pipe_choked(connection.socket) != 0) {
                lws_callback_on_writable(connection.socket);
                return true;
            }
            connection.waiting -= message.size();
            if (lws_write(connection.socket, reinterpret_cast<unsigned char*>(message.data()) + LWS_PRE,
                          message.size() - LWS_PRE, LWS_WRITE_BINARY) < 0) {
                return false;
            }
        }
        return !connection.closing || say_goodbye(connection.socket, LWS_CLOSE_STATUS_NORMAL);
    }

    /// Has a Close frame sent once the callback has returned. Always false, which is what closes the connection.
    static bool say_goodbye(lws* socket, lws_close_status status) {
        lws_close_reason(socket, status, nullptr, 0);
        return false;
    }

    /// The connection is closed after it. No path of a request's is ever looked for on the disk.
    bool answer_request(lws* socket, std::string_view path) const {
        const std::filesystem::path& page = front_page.file;
        if (!page.empty() && (path == "/" || path.substr(1) == page.filename().string()) &&
            lws_hdr_total_length(socket, WSI_TOKEN_GET_URI) > 0) {
            return lws_serve_http_file(socket, page.string().c_str(), "text/html; charset=utf-8", nullptr, 0) == 0;
        }
        const bool is_found = page.empty() || path == "/";
        const std::string_view text = is_found ? std::string_view(front_page.text) : "There is no such page.\n";
        std::array<unsigned char, LWS_PRE + 512> buffer{};
        unsigned char* const start = buffer.data() + LWS_PRE;
        unsigned char* const end = buffer.data() + buffer.size();
        unsigned char* next = start;
        constexpr std::string_view close = "close";
        if (lws_add_http_common_headers(socket, is_found ? HTTP_STATUS_OK : HTTP_STATUS_NOT_FOUND, "text/plain",
                                        text.size(), &next, end) == 0 &&
            lws_add_http_header_by_token(socket, WSI_TOKEN_CONNECTION,
                                         reinterpret_cast<const unsigned char*>(close.data()), close.size(), &next,
                                         end) == 0 &&
            lws_finalize_write_http_header(socket, start, &next, end) == 0 &&
            lws_hdr_total_length(socket, WSI_TOKEN_HEAD_URI) == 0) {
            std::ranges::copy(text, start);
            lws_write(socket, start, text.size(), LWS_WRITE_HTTP_FINAL);
        }
        return false;
    }

    /// False closes the connection.
    bool handle(lws* socket, lws_callback_reasons reason, std::string_view bytes) {
        auto* connection = static_cast<Connection*>(lws_get_opaque_user_data(socket));
        if (reason == LWS_CALLBACK_ESTABLISHED) {
            lws_set_opaque_user_data(socket, connection = &add());
        }
        if (connection == nullptr) {
            return reason == LWS_CALLBACK_HTTP ? !bytes.empty() && answer_request(socket, bytes)
                                               : reason != LWS_CALLBACK_HTTP_FILE_COMPLETION;
        }
        switch (reason) {
        case LWS_CALLBACK_ESTABLISHED:
        case LWS_CALLBACK_CLIENT_ESTABLISHED:
            connection->socket = socket;
            events.push_back({Transport::Event::Kind::joined, connection->number});
            return true;
        case LWS_CALLBACK_RECEIVE:
        case LWS_CALLBACK_CLIENT_RECEIVE:
            return receive(*connection, bytes);
        case LWS_CALLBACK_SERVER_WRITEABLE:
        case LWS_CALLBACK_CLIENT_WRITEABLE:
            return write(*connection);
        default:
            lws_set_opaque_user_data(socket, nullptr);
            remove(*connection, reason == LWS_CALLBACK_CLIENT_CONNECTION_ERROR ? std::string(bytes) : "");
            return true;
        }
    }

    static int dispatch(lws* socket, lws_callback_reasons reason, void* /*user*/, void* data, std::size_t size) {
        constexpr std::array heeded{LWS_CALLBACK_HTTP,
                                    LWS_CALLBACK_HTTP_FILE_COMPLETION,
                                    LWS_CALLBACK_ESTABLISHED,
                                    LWS_CALLBACK_CLIENT_ESTABLISHED,
                                    LWS_CALLBACK_RECEIVE,
                                    LWS_CALLBACK_CLIENT_RECEIVE,
                                    LWS_CALLBACK_SERVER_WRITEABLE,
                                    LWS_CALLBACK_CLIENT_WRITEABLE,
                                    LWS_CALLBACK_CLOSED,
                                    LWS_CALLBACK_CLIENT_CLOSED,
                                    LWS_CALLBACK_CLIENT_CONNECTION_ERROR,
                                    LWS_CALLBACK_WSI_DESTROY};
        if (std::ranges::count(heeded, reason) == 0) {
            return 0;
        }
        auto& self = *static_cast<Context*>(lws_context_user(lws_get_context(socket)));
        return self.handle(socket, reason, {static_cast<const char*>(data), data != nullptr ? size : 0}) ? 0 : -1;
    }
};

WebSockets::WebSockets(Limits limits) : context_(std::make_unique<Context>(nullptr, limits)) {
    if (context_->host == nullptr) {
        throw Error("libwebsockets cannot start");
    }
}

WebSockets::WebSockets(const Address& listen, Limits limits, FrontPage front_page) {
    const Address numeric{listen.host == "localhost" ? Address{}.host : listen.host, listen.port};
    if (is_ipv4_address(numeric.host)) {
        context_ = std::make_unique<Context>(&numeric, limits);
        context_->front_page = std::move(front_page);
    }
    if (!context_ || context_->host == nullptr) {
        throw Error(fmt::format("cannot listen on {}", text_of(listen)),
                    "the port may be in use, or that may be no IPv4 address of this machine");
    }
}

WebSockets::~WebSockets() {
    // The other ends are given a moment to hear that this is no accident.
    for (const auto& [number, connection] : context_->connections) {
        close(number);
    }
    const auto is_open = [](const auto& each) { return each.second.socket != nullptr; };
    for (const Seconds end = steady_seconds() + 0.25;
         std::ranges::any_of(context_->connections, is_open) && steady_seconds() < end;) {
        serve(true);
    }
    lws_sul_cancel(&context_->alarm);
}

std::uint16_t WebSockets::port() const {
    return static_cast<std::uint16_t>(lws_get_vhost_listen_port(context_->host));
}

int WebSockets::connect(const WebAddress& to) {
    Context::Connection& connection = context_->add();
    const int number = connection.number;
    lws_client_connect_info info{};
    info.context = context_->library.get();
    info.vhost = context_->host;
    // RFC 6455, section 4.1: the port is part of the Host header, unless it is the usual one.
    const std::string host = to.address.port == (to.secure ? 443 : 80) ? to.address.host : text_of(to.address);
    info.address = to.address.host.c_str();
    info.host = host.c_str();
    info.port = to.address.port;
    info.path = to.path.c_str();
    info.ssl_connection = to.secure ? LCCSCF_USE_SSL : 0;
    info.local_protocol_name = context_->protocols.front().name;
    info.opaque_user_data = &connection;
    // It may have called back already.
    if (lws_client_connect_via_info(&info) == nullptr && context_->connections.contains(number)) {
        context_->remove(connection, "");
    }
    return number;
}

void WebSockets::send(int connection, std::string_view bytes) {
    Context::Connection* to = context_->find(connection);
    if (to == nullptr || to->closing) {
        return;
    }
    if (to->waiting > context_->limits.waiting_bytes) {
        lws_set_timeout(to->socket, PENDING_TIMEOUT_CLOSE_SEND, LWS_TO_KILL_ASYNC);
        return;
    }
    to->waiting += to->outbox.emplace_back(LWS_PRE, '\0').append(bytes).size();
    lws_callback_on_writable(to->socket);
}

void WebSockets::close(int connection) {
    if (Context::Connection* open = context_->find(connection)) {
        open->closing = true;
        lws_set_timeout(open->socket, PENDING_TIMEOUT_CLOSE_SEND, 2);
        lws_callback_on_writable(open->socket);
    }
}

void WebSockets::set_reading(int connection, bool reading) {
    if (const Context::Connection* open = context_->find(connection)) {
        lws_rx_flow_control(open->socket, reading ? 1 : 0);
    }
}

void WebSockets::serve(bool wait) {
    lws_context* library = context_->library.get();
    if (wait) {
        lws_sul_schedule(library, 0, &context_->alarm, [](lws_sorted_usec_list_t*) {}, 50 * LWS_US_PER_MS);
        lws_service(library, 0);
        return;
    }
    // Each round reads only so much from a connection.
    std::size_t heard = 0;
    int rounds = 0;
    do {
        heard = context_->events.size();
        lws_service(library, -1);
    } while (context_->events.size() > heard && ++rounds < 64);
}

std::vector<Transport::Event> WebSockets::take_events() {
    return std::exchange(context_->events, {});
}

} // namespace tickyard::net
