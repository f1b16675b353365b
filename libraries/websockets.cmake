# libwebsockets with WebSockets over HTTP/1.1 alone, and Mbed TLS for wss://. HTTP/2, its DNS client, CBOR and plug-ins,
# where this version has known faults, are left out.
library(mbedtls mbedtls HEADERS include SOURCES library/*.c USES "$<$<BOOL:${WIN32}>:ws2_32;bcrypt>")

set(settings NO_DAEMONIZE HAS_INTPTR_T OPENSSL_SUPPORT ROLE_H1 ROLE_RAW ROLE_WS WITH_CLIENT WITH_SERVER WITH_NETWORK WITH_POLL
    WITH_TLS WITH_MBEDTLS WITH_FILE_OPS WITH_NO_LOGS WITH_HTTP_UNCOMMON_HEADERS WITHOUT_EXTENSIONS)
set(present ATOLL GETENV INTTYPES_H MALLOC MBEDTLS_NET_SOCKETS MBEDTLS_SSL_NEW_SESSION_TICKET STDINT_H STDLIB_H STRERROR STRING_H SYS_STAT_H SYS_TYPES_H
    mbedtls_md_setup mbedtls_net_init mbedtls_ssl_conf_alpn_protocols mbedtls_ssl_get_alpn_protocol mbedtls_ssl_set_verify)
if(WIN32)
    set(system windows)
    set(system_sources win32port/win32helpers/gettimeofday.c)
    list(APPEND settings MINGW_SUPPORT)
else()
    set(system unix)
    list(APPEND settings PLAT_UNIX WITH_IPV6)
    list(APPEND present CLOCK_GETTIME GETIFADDRS GMTIME_R LOCALTIME_R NETINET_IN_H PTHREAD_H SUSECONDS_T SYS_RESOURCE_H
        SYS_SOCKET_H UNISTD_H)
endif()

set(folders core core-net core-net/client event-libs/poll plat/${system} roles/h1 roles/http roles/http/client roles/listen
    roles/pipe roles/raw-skt roles/ws system tls/mbedtls/wrapper/library tls/mbedtls/wrapper/platform)
list(TRANSFORM folders REPLACE "(.+)" "lib/\\1/*.c")
library(websockets libwebsockets HEADERS include ${made}
    SOURCES ${folders} ${system_sources} lib/misc/base64-decode.c lib/misc/prng.c lib/misc/sha-1.c
        lib/roles/http/server/server.c lib/tls/tls*.c lib/tls/mbedtls/mbedtls-*.c
    EXCEPT "/(conmon|cookie|lws-dsh|minilex|route|sequencer|socks5-client|state|.*-(jit-trust|plugins|resolv|sessions?|spawn))\\.c$"
    USES "$<$<BOOL:${WIN32}>:ws2_32;userenv;psapi;iphlpapi;crypt32>")
target_link_libraries(tickyard_lib_websockets PUBLIC library::mbedtls)
foreach(folder . core core-net event-libs event-libs/poll plat/${system} roles roles/h1 roles/http roles/ws system
        system/metrics system/smd tls tls/mbedtls tls/mbedtls/wrapper/include tls/mbedtls/wrapper/include/internal
        tls/mbedtls/wrapper/include/openssl tls/mbedtls/wrapper/include/platform ../win32port/win32helpers)
    target_include_directories(tickyard_lib_websockets PRIVATE ${source}/lib/${folder})
endforeach()

list(TRANSFORM present PREPEND HAVE_)
foreach(name ${settings} ${present})
    set(LWS_${name} 1)
endforeach()
set(LWS_LIBRARY_VERSION 4.3.5)
set(LWS_LIBRARY_VERSION_MAJOR 4)
set(LWS_LIBRARY_VERSION_MINOR 3)
set(LWS_LIBRARY_VERSION_PATCH 5)
set(LWS_MAX_SMP 1)
set(LWS_LOGGING_BITFIELD_CLEAR 0)
set(LWS_LOGGING_BITFIELD_SET 0)
configure_file(${source}/cmake/lws_config.h.in ${made}/lws_config.h)
configure_file(${source}/cmake/lws_config_private.h.in ${made}/lws_config_private.h)
