// Treats a file as editors on Windows do. Usage: editor MODE FILE TEXT MILLISECONDS
//   lock     writes the text, and keeps the file to itself for that long
//   replace  writes the text beside it, and swaps that in with ReplaceFile
//   read     keeps it open for that long, as a virus scanner does, so that nobody can replace it
#include <windows.h>

#include <cstdio>
#include <string>

int main(int count, char** words) {
    if (count != 5) {
        return 2;
    }
    const std::string mode = words[1];
    const std::string name = words[2] + std::string(mode == "replace" ? "~" : "");
    const std::string text = words[3];
    HANDLE file = mode == "read"
                      ? CreateFileA(name.c_str(), GENERIC_READ, FILE_SHARE_READ, nullptr, OPEN_EXISTING, 0, nullptr)
                      : CreateFileA(name.c_str(), GENERIC_WRITE, 0, nullptr, CREATE_ALWAYS, 0, nullptr);
    if (file == INVALID_HANDLE_VALUE) {
        return 1;
    }
    DWORD written = 0;
    WriteFile(file, text.data(), static_cast<DWORD>(text.size()), &written, nullptr);
    std::puts("open");
    std::fflush(stdout);
    Sleep(std::stoul(words[4]));
    CloseHandle(file);
    return mode == "replace" && ReplaceFileA(words[2], name.c_str(), nullptr, 0, nullptr, nullptr) == FALSE ? 1 : 0;
}
