// tickyard.com, which runs the .exe of the same name in this console, waits for it, and gives its exit status.
#include <windows.h>

#include <cstdio>
#include <string>

namespace {

std::wstring window_program() {
    std::wstring path(32'768, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
    return path.substr(0, path.rfind(L'.')) + L".exe";
}

/// Whatever is in this job ends when we do, so that killing us leaves nothing running.
HANDLE make_job() {
    HANDLE job = CreateJobObjectW(nullptr, nullptr);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    // What the program opens in its turn, such as a folder's window, is not in it.
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK;
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    return job;
}

} // namespace

int main() {
    // The program hears Ctrl+C too, and decides what it means.
    SetConsoleCtrlHandler([](DWORD event) -> BOOL { return event == CTRL_C_EVENT; }, TRUE);
    STARTUPINFOW start{.cb = sizeof start,
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                       .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                       .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION child{};
    std::wstring command = GetCommandLineW();
    if (CreateProcessW(window_program().c_str(), command.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &start,
                       &child) == FALSE) {
        std::fputs("error: this program runs the .exe of the same name, which must be in the same folder\n", stderr);
        return 1;
    }
    AssignProcessToJobObject(make_job(), child.hProcess);
    WaitForSingleObject(child.hProcess, INFINITE);
    DWORD status = 1;
    GetExitCodeProcess(child.hProcess, &status);
    return static_cast<int>(status);
}
