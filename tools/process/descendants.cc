#include "tools/process/descendants.h"

#include <uv.h>

#include <csignal>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"

namespace qiyuan {
namespace {

// How many of the processes that carry the mark were found, and killed.
[[maybe_unused]] int KillMarked(const std::string& mark) {
  int killed = 0;
  std::error_code error;
  for (std::filesystem::directory_iterator entry("/proc", error), end; !error && entry != end;
       entry.increment(error)) {
    int id = 0;
    if (!absl::SimpleAtoi(entry->path().filename().string(), &id)) continue;
    std::ifstream environment(entry->path() / "environ");
    for (std::string variable; std::getline(environment, variable, '\0');) {
      if (variable == mark && uv_kill(id, SIGKILL) == 0) ++killed;
    }
  }
  return killed;
}

}  // namespace

// The name is unique, so that the marks of a match and of one inside it do not replace each other.
Descendants::Descendants()
    : mark_(absl::StrCat("QIYUAN_CHILD_", uv_os_getpid(), "_", uv_hrtime(), "_",
                         reinterpret_cast<std::uintptr_t>(this), "=1")) {}

std::vector<std::string> Descendants::Environment() const {
  std::vector<std::string> variables = {mark_};
  uv_env_item_t* items = nullptr;
  int count = 0;
  uv_os_environ(&items, &count);
  for (int i = 0; i < count; ++i) {
    variables.push_back(absl::StrCat(items[i].name, "=", items[i].value));
  }
  uv_os_free_environ(items, count);
  return variables;
}

void Descendants::Follow([[maybe_unused]] int process_id) {
  following_ = true;
#ifdef _WIN32
  job_ = CreateJobObjectW(nullptr, nullptr);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
  SetInformationJobObject(job_, JobObjectExtendedLimitInformation, &limits, sizeof limits);
  HANDLE process = OpenProcess(PROCESS_SET_QUOTA | PROCESS_TERMINATE, FALSE, process_id);
  AssignProcessToJobObject(job_, process);
  ::CloseHandle(process);
#endif
}

void Descendants::Kill() {
  if (!std::exchange(following_, false)) return;
#ifdef _WIN32
  ::CloseHandle(job_);
#else
  // One may start another while the list is read.
  constexpr int kMostSweeps = 10;
  for (int sweep = 0; sweep < kMostSweeps && KillMarked(mark_) > 0; ++sweep) continue;
#endif
}

}  // namespace qiyuan
