# Every library that is built into Tickyard, on every target. sources.cmake says what each word means.
# To move to another version, change its line and configure: the error gives the checksum of what was found.

pin(box2d 2.4.1 c43080c94f694305eff2f80fa5a67e24c1edd017407272c80b68b8b2789bedd8
    DEBIAN b/box2d/box2d_2.4.1.orig.tar.gz
    MAKER https://github.com/erincatto/box2d/archive/refs/tags/v2.4.1.tar.gz
    FILES include/* src/* LICENCES LICENSE)
pin(bullet 3.24 a49391f36fc7b5d850322b32ee0cf2414cb74360df4d3fd260d15955f0e48540
    DEBIAN b/bullet/bullet_3.24+dfsg.orig.tar.xz
    MAKER https://github.com/bulletphysics/bullet3/archive/refs/tags/3.24.tar.gz
    FILES src/LinearMath/* src/BulletCollision/* src/BulletDynamics/* EXCEPT "^(examples|Extras|test)/" LICENCES LICENSE.txt)
pin(cli11 2.4.1 c76c80f8b58b9cb88a272c92e1ab8b6af3c5fb61b1540f4a715be23dc8d2297a
    DEBIAN c/cli11/cli11_2.4.1+ds.orig.tar.xz
    MAKER https://github.com/CLIUtils/CLI11/archive/refs/tags/v2.4.1.tar.gz
    FILES include/* LICENCES LICENSE)
pin(enet 1.3.18 a1f47e44b5af2ab7a8c9d1da9b900697c7a5a3e44e58bd35ee07839edfd32b93
    DEBIAN e/enet/enet_1.3.18+ds.orig.tar.xz
    MAKER https://github.com/lsalzman/enet/archive/refs/tags/v1.3.18.tar.gz
    FILES *.c include/* LICENCES LICENSE)
pin(fmtlib 10.1.1 7e5d5486579709ed428d20812996bde1493ca3b093c08c03c92a825b1e70b142
    DEBIAN f/fmtlib/fmtlib_10.1.1+ds1.orig.tar.gz
    MAKER https://github.com/fmtlib/fmt/archive/refs/tags/10.1.1.tar.gz
    FILES include/* src/format.cc LICENCES LICENSE.rst)
pin(harfbuzz 10.2.0 fcfb8108c1030adf08ec4b6b97d7a347a3aa0b2f83c75385f4cb57b430d24ed9
    DEBIAN h/harfbuzz/harfbuzz_10.2.0.orig.tar.xz
    MAKER https://github.com/harfbuzz/harfbuzz/releases/download/10.2.0/harfbuzz-10.2.0.tar.xz
    FILES src/*.cc src/*.h src/*.hh EXCEPT "^src/(test|wasm/)" LICENCES COPYING src/ms-use/COPYING)
pin(highway 1.2.0 cb10586f3bb49e0c89ca92eeb1d1837d87358c580f6eb97c25d43495d092e7ce
    DEBIAN h/highway/highway_1.2.0.orig.tar.gz
    MAKER https://github.com/google/highway/archive/refs/tags/1.2.0.tar.gz
    FILES hwy/* LICENCES LICENSE-BSD3)
pin(imgui 1.90.1 fb05c514a5e0e63ad8ff7dae4fd296bea7e0e2c8309ab01b380ca2c8f06d651d
    DEBIAN i/imgui/imgui_1.90.1+ds.orig.tar.xz
    MAKER https://github.com/ocornut/imgui/archive/refs/tags/v1.90.1.tar.gz
    FILES im*.cpp im*.h EXCEPT "^(backends|examples)/|demo" LICENCES LICENSE.txt)
pin(libsdl2 2.32.4 9242fe44eb7f19324d0a661e882735e2eec1348803d37811f152a1a3c0607226
    DEBIAN libs/libsdl2/libsdl2_2.32.4+dfsg.orig.tar.gz
    MAKER https://github.com/libsdl-org/SDL/releases/download/release-2.32.4/SDL2-2.32.4.tar.gz
    FILES CMakeLists.txt REVISION.txt *.in cmake/* include/* src/*.c src/*.cpp src/*.h wayland-protocols/*
    EXCEPT "^(\\.git|test|visualtest|VisualC|Xcode|android|build-scripts)|/(metal|os2|ddk_build)/"
    LICENCES LICENSE.txt src/hidapi/LICENSE-bsd.txt src/video/yuv2rgb/LICENSE)
pin(libsodium 1.0.18 65d297e013860dc4c05c17e2a07b506dba41262a0f46a442f89687b4d1ddb213
    DEBIAN libs/libsodium/libsodium_1.0.18.orig.tar.gz
    MAKER https://github.com/jedisct1/libsodium/archive/refs/tags/1.0.18.tar.gz
    FILES src/libsodium/*.c src/libsodium/*.h src/libsodium/*.h.in LICENCES LICENSE)
pin(libstb 2024-11-09 8a2ec821ed7fd9665c4357ba967c73ec094f06f5eef2ce16069ce9b29b107aa5
    DEBIAN libs/libstb/libstb_0.0~git20241109.5c20573+ds.orig.tar.xz
    MAKER https://github.com/nothings/stb/archive/5c205738c191bcb0abc65c4febfa9bd25ff35234.tar.gz
    FILES stb_image.h stb_image_write.h stb_perlin.h stb_truetype.h stb_vorbis.c EXCEPT / LICENCES LICENSE)
pin(libunibreak 6.1 3ea52a93c607456c12c65d7982de98501248b7da14e71573585326f7bfb23c98
    DEBIAN libu/libunibreak/libunibreak_6.1.orig.tar.gz
    MAKER https://github.com/adah1972/libunibreak/archive/refs/tags/libunibreak_6_1.tar.gz
    FILES src/*.c src/*.h EXCEPT "^src/(test|word)" LICENCES LICENCE)
pin(libwebsockets 4.3.5 be29f8ea061ad855f0a772310d2140c894baef1fdb432c9b51478465765a2e9c
    DEBIAN libw/libwebsockets/libwebsockets_4.3.5.orig.tar.gz
    MAKER https://github.com/warmcat/libwebsockets/archive/refs/tags/v4.3.5.tar.gz
    FILES cmake/lws_config*.in include/* lib/*.c lib/*.h win32port/win32helpers/gettimeofday.* LICENCES LICENSE)
pin(libyaml 0.2.5 3a2cda38cf5c3011276c1accb5821ba0070f0374db3d31f474bd51cd8f871629
    DEBIAN liby/libyaml/libyaml_0.2.5.orig.tar.gz
    MAKER https://github.com/yaml/libyaml/archive/refs/tags/0.2.5.tar.gz
    FILES include/*.h src/*.c src/*.h LICENCES License)
pin(libzstd 1.5.7 035480748c5a1954db6aadbc50475d6440d5afa3ea8d64d6b0f6a44df790646d
    DEBIAN libz/libzstd/libzstd_1.5.7+dfsg.orig.tar.xz
    MAKER https://github.com/facebook/zstd/archive/refs/tags/v1.5.7.tar.gz
    FILES lib/*.c lib/*.h LICENCES LICENSE)
pin(lua5.4 5.4.7 d1b45b8b3b8ea7b4d35c294b9aa1da05755df980e6e6d6efe833704b19904f39
    DEBIAN l/lua5.4/lua5.4_5.4.7.orig.tar.gz
    MAKER https://www.lua.org/ftp/lua-5.4.7.tar.gz
    FILES src/*.c src/*.h LICENCES src/lua.h LICENCE_START "* Copyright (C)")
pin(mbedtls 3.6.6 dea4e7720ebbcf732de0c3110cdefc91d43e4a3c6abdb48ed4bb78ff40d1eba3
    DEBIAN m/mbedtls/mbedtls_3.6.6.orig.tar.bz2
    MAKER https://github.com/Mbed-TLS/mbedtls/releases/download/mbedtls-3.6.6/mbedtls-3.6.6.tar.bz2
    FILES include/*.h library/*.c library/*.h LICENCES LICENSE)
pin(mimalloc 2.0.9 5adacbb6e65b7b58fe52ea8688dba8a56661c02f19f5115c0fc8d9a490e1ba4e
    DEBIAN m/mimalloc/mimalloc_2.0.9+ds.orig.tar.xz
    MAKER https://github.com/microsoft/mimalloc/archive/refs/tags/v2.0.9.tar.gz
    FILES include/* src/* LICENCES LICENSE)
pin(miniaudio 0.11.22 06753913f016d96e1a16767f96446ebd85cdf6e307f06df21b05b2d59fefefc3
    DEBIAN m/miniaudio/miniaudio_0.11.22+dfsg.orig.tar.gz
    MAKER https://github.com/mackron/miniaudio/archive/refs/tags/0.11.22.tar.gz
    FILES miniaudio.h EXCEPT / LICENCES LICENSE)
pin(nlohmann-json3 3.11.3 4efcebeb9ef1711fef0a3258fdd87326eacef6491cbec743bd10c130f84b6cbe
    DEBIAN n/nlohmann-json3/nlohmann-json3_3.11.3.orig.tar.gz
    MAKER https://github.com/nlohmann/json/archive/refs/tags/v3.11.3.tar.gz
    FILES single_include/* LICENCES LICENSE.MIT)
pin(pugixml 1.14 ca777818e32f99889303e0480dc58fd9d1b70353445d7e260f760723af61371c
    DEBIAN p/pugixml/pugixml_1.14.orig.tar.gz
    MAKER https://github.com/zeux/pugixml/archive/refs/tags/v1.14.tar.gz
    FILES src/*.cpp src/*.hpp LICENCES LICENSE.md)
pin(reproc 14.2.5 fd9068c554fd46f81673637f0ae2b760bb3273ea46135636a0735a36adde2430
    DEBIAN r/reproc/reproc_14.2.5.orig.tar.gz
    MAKER https://github.com/DaanDeMeyer/reproc/archive/refs/tags/v14.2.5.tar.gz
    FILES reproc/include/* reproc/src/* LICENCES LICENSE)
pin(tinygltf 2.9.5 4063de2759f12594cf4b08a127c8201e7c9dd094ad167ccf93f772a55d5db489
    DEBIAN t/tinygltf/tinygltf_2.9.5+dfsg.orig.tar.xz
    MAKER https://github.com/syoyo/tinygltf/archive/refs/tags/v2.9.5.tar.gz
    FILES tiny_gltf.h EXCEPT / LICENCES LICENSE)
pin(utfcpp 4.0.5 46c0bcacc948296b9406afe14fd9be651beccf96449ac22bcc5dc6fa41fa3fbd
    DEBIAN u/utfcpp/utfcpp_4.0.5.orig.tar.gz
    MAKER https://github.com/nemtrif/utfcpp/archive/refs/tags/v4.0.5.tar.gz
    FILES source/* LICENCES LICENSE)
pin(xxhash 0.8.3 c2de921df1277b09f1e627a9a38b8b4bd536d006360d59588ed9de368aca8f79
    DEBIAN x/xxhash/xxhash_0.8.3.orig.tar.gz
    MAKER https://github.com/Cyan4973/xxHash/archive/refs/tags/v0.8.3.tar.gz
    FILES xxhash.c xxhash.h xxh_x86dispatch.c xxh_x86dispatch.h EXCEPT / LICENCES LICENSE)
pin(zlib 1.3.1 67e2cddde33606a13388c2bc43974d8925b8d8504df1cb7242d3c2b3a99828ee
    DEBIAN z/zlib/zlib_1.3.dfsg+really1.3.1.orig.tar.gz
    MAKER https://github.com/madler/zlib/releases/download/v1.3.1/zlib-1.3.1.tar.gz
    FILES adler32.c crc32.c inffast.c inflate.c inftrees.c zutil.c ioapi.c unzip.c *.h
    EXCEPT "^(contrib/([^m]|minizip/iowin)|examples|os400|qnx|test|win32)" LICENCES LICENSE)
