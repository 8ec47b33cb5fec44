#include "tools/process/child_process.h"

#include <uv.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <utility>

#include "engine/protocol/protocol.h"
#include "rules/common/status.h"
#include "rules/common/text.h"
#include "tools/process/command_line.h"
#include "tools/process/descendants.h"
#include "tools/process/line_buffer.h"

namespace qiyuan {
namespace {

constexpr Milliseconds kCancelPoll{50};
constexpr Milliseconds kExitStatusWait{200};
constexpr Milliseconds kReapWait{5000};
constexpr std::size_t kMaxErrorLineBytes = 4096;
constexpr std::size_t kMaxBacklogBytes = 4 * kMaxLineBytes;

#ifdef _WIN32
constexpr bool kHasGroups = false;
#else
constexpr bool kHasGroups = true;
#endif

uv_stream_t* AsStream(uv_pipe_t& pipe) { return reinterpret_cast<uv_stream_t*>(&pipe); }

void CloseHandle(uv_handle_t* handle, void* /*unused*/ = nullptr) {
  if (uv_is_closing(handle) == 0) uv_close(handle, nullptr);
}

// As argv and envp are laid out.
std::vector<char*> NullEnded(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1, nullptr);
  for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
  return pointers;
}

// The child's end of a pipe or file, which we close once it has been handed over.
struct ChildEnd {
  ChildEnd() = default;
  ChildEnd(const ChildEnd&) = delete;
  ChildEnd& operator=(const ChildEnd&) = delete;
  ~ChildEnd() {
    uv_fs_t request;
    if (file >= 0) uv_fs_close(nullptr, &request, file, nullptr);
  }

  uv_file file = -1;
};

class UvProcess final : public ChildProcess {
 public:
  explicit UvProcess(ProcessSpec spec) : spec_(std::move(spec)) {}
  ~UvProcess() override;

  absl::Status Start();

  absl::Status Send(absl::string_view text) override;
  absl::StatusOr<std::string> Receive() override;
  int Id() const override { return process_.pid; }
  void SetDeadline(Clock::time_point deadline) override { deadline_ = deadline; }
  bool AwaitExit(Milliseconds patience) override;
  bool Succeeded() const override { return succeeded_; }
  void CloseInput() override { CloseHandle(reinterpret_cast<uv_handle_t*>(&input_)); }

 private:
  template <typename Handle>
  static UvProcess& Owner(Handle* handle) {
    return *static_cast<UvProcess*>(handle->loop->data);
  }

  int Connect(uv_pipe_t& pipe, ChildEnd& child);
  absl::Status ConnectAll(std::array<ChildEnd, 3>& ends);
  int Launch(std::vector<std::string>& words, const std::array<ChildEnd, 3>& ends);
  void Listen(uv_pipe_t& pipe);
  void OnBytes(uv_stream_t* stream, ssize_t count);
  void OnExit(std::int64_t status, int signal);
  void KillGroup() const { uv_kill(kHasGroups ? -process_.pid : process_.pid, SIGKILL); }

  absl::Status CheckPatience() const;
  void RunOnce(Clock::time_point until);
  absl::Status SendRest(uv_buf_t rest);
  absl::Status Gone();
  void Tell(Traffic traffic, absl::string_view text) const {
    if (spec_.listener) spec_.listener(traffic, text);
  }

  ProcessSpec spec_;
  Descendants descendants_;
  Clock::time_point deadline_ = Clock::time_point::max();
  uv_loop_t loop_{};
  uv_timer_t timer_{};
  uv_process_t process_{};
  uv_pipe_t input_{};
  uv_pipe_t output_{};
  uv_pipe_t errors_{};
  uv_write_t write_{};

  std::array<char, 1 << 16> chunk_;
  LineBuffer lines_{kMaxLineBytes};
  LineBuffer error_lines_{kMaxErrorLineBytes};
  std::string outgoing_;
  std::string last_error_line_;
  std::string fate_ = "closed its input or output";
  bool succeeded_ = false;
  bool running_ = false;
  bool writing_ = false;
  bool output_ended_ = false;
};

UvProcess::~UvProcess() {
  if (loop_.data == nullptr) return;
  if (running_) {
    KillGroup();
    AwaitExit(kReapWait);
  }
  uv_walk(&loop_, CloseHandle, nullptr);
  uv_run(&loop_, UV_RUN_DEFAULT);
  uv_loop_close(&loop_);
}

absl::Status UvProcess::Start() {
  QIYUAN_ASSIGN_OR_RETURN(auto words, ResolveCommand(spec_.command, spec_.directory));
  words.insert(words.end(), spec_.arguments.begin(), spec_.arguments.end());
  if (const int error = uv_loop_init(&loop_); error < 0) {
    return absl::ResourceExhaustedError(uv_strerror(error));
  }
  loop_.data = this;
  uv_timer_init(&loop_, &timer_);

  std::array<ChildEnd, 3> ends;
  QIYUAN_RETURN_IF_ERROR(ConnectAll(ends));
  if (const int error = Launch(words, ends); error < 0) {
    return BadInput("cannot run ", Quoted(spec_.command), ": ", uv_strerror(error));
  }
  running_ = true;
  if (!spec_.leaves_jobs) descendants_.Follow(process_.pid);
  Listen(output_);
  if (spec_.error_file.empty()) Listen(errors_);
  return absl::OkStatus();
}

// Real pipes: libuv's default is a socket pair, which is slower and which /dev/stdin cannot open.
int UvProcess::Connect(uv_pipe_t& pipe, ChildEnd& child) {
  const bool we_write = &pipe == &input_;
  uv_file files[2];
  const int error =
      uv_pipe(files, we_write ? 0 : UV_NONBLOCK_PIPE, we_write ? UV_NONBLOCK_PIPE : 0);
  if (error < 0) return error;
  child.file = files[we_write ? 0 : 1];
  uv_pipe_init(&loop_, &pipe, 0);
  return uv_pipe_open(&pipe, files[we_write ? 1 : 0]);
}

absl::Status UvProcess::ConnectAll(std::array<ChildEnd, 3>& ends) {
  int error = std::min(Connect(input_, ends[0]), Connect(output_, ends[1]));
  if (spec_.error_file.empty()) {
    error = std::min(error, Connect(errors_, ends[2]));
  } else {
    uv_fs_t request;
    ends[2].file = uv_fs_open(nullptr, &request, spec_.error_file.c_str(),
                              UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_APPEND, 0666, nullptr);
    uv_fs_req_cleanup(&request);
    if (ends[2].file < 0) {
      return BadInput("cannot write ", spec_.error_file, ": ", uv_strerror(ends[2].file));
    }
  }
  return error < 0 ? absl::ResourceExhaustedError(uv_strerror(error)) : absl::OkStatus();
}

int UvProcess::Launch(std::vector<std::string>& words, const std::array<ChildEnd, 3>& ends) {
  std::vector<char*> arguments = NullEnded(words);
  std::vector<std::string> variables = descendants_.Environment();
  std::vector<char*> environment = NullEnded(variables);
  std::array<uv_stdio_container_t, 3> streams{};
  for (std::size_t i = 0; i < streams.size(); ++i) {
    streams[i].flags = UV_INHERIT_FD;
    streams[i].data.fd = ends[i].file;
  }

  uv_process_options_t options{};
  options.file = arguments[0];
  options.args = arguments.data();
  if (!spec_.leaves_jobs) options.env = environment.data();
  options.cwd = spec_.directory.empty() ? nullptr : spec_.directory.c_str();
  options.flags = kHasGroups ? UV_PROCESS_DETACHED : UV_PROCESS_WINDOWS_HIDE;
  options.stdio = streams.data();
  options.stdio_count = static_cast<int>(streams.size());
  options.exit_cb = [](uv_process_t* process, std::int64_t status, int signal) {
    Owner(process).OnExit(status, signal);
  };
  return uv_spawn(&loop_, &process_, &options);
}

void UvProcess::Listen(uv_pipe_t& pipe) {
  const auto lend_chunk = [](uv_handle_t* handle, std::size_t, uv_buf_t* buffer) {
    *buffer = uv_buf_init(Owner(handle).chunk_.data(), Owner(handle).chunk_.size());
  };
  uv_read_start(AsStream(pipe), lend_chunk,
                [](uv_stream_t* stream, ssize_t count, const uv_buf_t*) {
                  Owner(stream).OnBytes(stream, count);
                });
}

void UvProcess::OnBytes(uv_stream_t* stream, ssize_t count) {
  const bool is_output = stream == AsStream(output_);
  LineBuffer& buffer = is_output ? lines_ : error_lines_;
  if (count < 0) {
    buffer.Finish();
    uv_read_stop(stream);
    output_ended_ |= is_output;
  } else if (buffer.size() < kMaxBacklogBytes) {  // Only a flood gets that far ahead of us.
    buffer.Append({chunk_.data(), static_cast<std::size_t>(count)});
  }
  while (std::optional<std::string> line = error_lines_.Take()) {
    Tell(Traffic::kErrorOutput, *line);
    if (!line->empty()) last_error_line_ = *std::move(line);
  }
}

void UvProcess::OnExit(std::int64_t status, int signal) {
  running_ = false;
  succeeded_ = status == 0 && signal == 0;
  fate_ = signal != 0 ? absl::StrCat("was killed by signal ", signal)
                      : absl::StrCat("exited with status ", status);
  // What it started would otherwise live on, and hold its output open.
  if (kHasGroups) KillGroup();
  descendants_.Kill();
}

absl::Status UvProcess::CheckPatience() const {
  if (spec_.cancelled && spec_.cancelled()) return absl::CancelledError("stopped");
  if (Clock::now() >= deadline_) return absl::DeadlineExceededError("gave no answer in time");
  return absl::OkStatus();
}

void UvProcess::RunOnce(Clock::time_point until) {
  const Milliseconds left = std::chrono::ceil<Milliseconds>(until - Clock::now());
  const std::uint64_t wait = std::clamp(left, Milliseconds(1), kCancelPoll).count();
  // It repeats because a timer that is due on entry fires before the loop blocks. So it is left
  // running from one wait to the next, unless a deadline is near.
  if (wait != uv_timer_get_repeat(&timer_)) {
    uv_update_time(&loop_);
    const auto just_wake = [](uv_timer_t*) {};
    uv_timer_start(&timer_, just_wake, wait, wait);
  }
  uv_run(&loop_, UV_RUN_ONCE);
}

bool UvProcess::AwaitExit(Milliseconds patience) {
  const Clock::time_point until = Clock::now() + patience;
  while (running_ && Clock::now() < until) RunOnce(until);
  return !running_;
}

absl::Status UvProcess::Gone() {
  AwaitExit(kExitStatusWait);
  if (last_error_line_.empty()) return absl::UnavailableError(fate_);
  return absl::UnavailableError(absl::StrCat(fate_, " after ", Quoted(last_error_line_)));
}

absl::Status UvProcess::Send(absl::string_view text) {
  if (writing_) return absl::DeadlineExceededError("does not read its input");
  Tell(Traffic::kSent, text);
  outgoing_.assign(text.data(), text.size()).push_back('\n');
  const uv_buf_t all = uv_buf_init(outgoing_.data(), outgoing_.size());
  const int result = uv_try_write(AsStream(input_), &all, 1);
  if (result < 0 && result != UV_EAGAIN) return Gone();
  const std::size_t sent = std::max(result, 0);
  if (sent == outgoing_.size()) return absl::OkStatus();
  return SendRest(uv_buf_init(outgoing_.data() + sent, outgoing_.size() - sent));
}

// A failure after the write is queued shows as the end of the program's output.
absl::Status UvProcess::SendRest(uv_buf_t rest) {
  const auto done = [](uv_write_t* write, int) { Owner(write->handle).writing_ = false; };
  if (uv_write(&write_, AsStream(input_), &rest, 1, done) < 0) return Gone();
  for (writing_ = true; writing_; RunOnce(deadline_)) QIYUAN_RETURN_IF_ERROR(CheckPatience());
  return absl::OkStatus();
}

absl::StatusOr<std::string> UvProcess::Receive() {
  while (true) {
    // Checked first, since a flood always has another line ready.
    QIYUAN_RETURN_IF_ERROR(CheckPatience());
    if (std::optional<std::string> line = lines_.Take()) {
      Tell(Traffic::kReceived, *line);
      return *std::move(line);
    }
    if (output_ended_) return Gone();
    RunOnce(deadline_);
  }
}

}  // namespace

absl::StatusOr<std::unique_ptr<ChildProcess>> ChildProcess::Spawn(ProcessSpec spec) {
  auto process = std::make_unique<UvProcess>(std::move(spec));
  QIYUAN_RETURN_IF_ERROR(process->Start());
  return process;
}

}  // namespace qiyuan
