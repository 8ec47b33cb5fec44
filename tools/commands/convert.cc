#include <cstdint>
#include <filesystem>
#include <iostream>
#include <optional>
#include <set>
#include <system_error>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "engine/io/files.h"
#include "rules/common/status.h"
#include "tools/cli/command.h"
#include "tools/cli/json_output.h"
#include "tools/cli/outputs.h"
#include "tools/cli/record_flags.h"
#include "tools/recording/game_files.h"

namespace qiyuan::commands::convert {
namespace {

class Conversion {
 public:
  Conversion(const Arguments& files, const RecordFlags& flags, bool json)
      : flags_(flags), input_(files[0]), output_(files[1]), wanted_(flags.number), json_(json) {}

  absl::Status Run() {
    if (output_ == "-" && json_) return BadInput("--json needs an output file");
    const auto visit = [this](const absl::StatusOr<records::Record>& record) {
      return Take(record);
    };
    if (wanted_ && input_ != "-") {
      number_ = *wanted_ - 1;
      visit(LoadGame(input_, flags_.reading, *wanted_));
    } else if (input_ != "-") {
      VisitGames(input_, flags_.reading, visit);
    } else {
      records::VisitRecords(std::cin, flags_.reading, visit);
    }
    return Finish();
  }

 private:
  // What is to take the place of a file, kept until the two can be compared.
  struct Replacement {
    records::Format format;
    std::string spec;  // Empty if the games differ in it.
    std::string bytes = {};
  };

  bool Take(const absl::StatusOr<records::Record>& record) {
    if (++number_ < wanted_.value_or(0)) return true;
    if (record.ok()) {
      fatal_ = Write(*record);
    } else {
      Skip(record.status());
    }
    return fatal_.ok() && !wanted_;
  }

  // The last refusal is held back, since it may be the whole command's error.
  void Skip(const absl::Status& cause) {
    if (!refusal_.ok()) std::cerr << refusal_.message() << '\n';
    refusal_ = cause;
    ++refused_;
  }

  bool IsFolder() const {
    std::error_code ignored;
    return absl::EndsWith(output_, "/") ||
           std::filesystem::is_directory(io::PathOf(output_), ignored);
  }

  absl::Status Write(const records::Record& record) {
    const std::string named = IsFolder()       ? records::UsualExtension(record)
                              : output_ == "-" ? "qyr"
                                               : output_;
    QIYUAN_ASSIGN_OR_RETURN(const records::Format format, flags_.OutputFormat(named, record.spec));
    const absl::StatusOr<std::string> bytes = records::WriteInFormat(record, format);
    if (!bytes.ok()) {
      Skip(BadInput(input_, ": game ", number_, ": ", bytes.status().message()));
      return absl::OkStatus();
    }
    QIYUAN_RETURN_IF_ERROR(IsFolder() ? WriteInFolder(*bytes, format, record.spec)
                                      : Append(*bytes, format, record.spec));
    ++written_;
    losses_.merge(records::LossesInWriting(record, format, *bytes));
    for (const std::string& part : record.unread)
      std::cerr << input_ << ": game " << number_ << ": left out " << part << '\n';
    return absl::OkStatus();
  }

  absl::Status WriteInFolder(const std::string& bytes, const records::Format& format,
                             const std::string& spec) const {
    std::error_code ignored;
    std::filesystem::create_directories(io::PathOf(output_), ignored);
    const std::string path = absl::StrFormat("%s/%05d.%s", output_, number_, format.extension);
    QIYUAN_RETURN_IF_ERROR(CheckRecordOutput(path, bytes, format, spec));
    return io::WriteAtomically(path, bytes);
  }

  absl::Status Append(const std::string& bytes, const records::Format& format,
                      const std::string& spec) {
    if (written_ > 0 && !format.separator) {
      return BadInput("a .", format.extension, " file holds one game, and ", input_,
                      " has more: choose one with --number, or give a folder and --to ",
                      format.name);
    }
    const std::string text = written_ > 0 ? *format.separator + bytes : bytes;
    if (output_ == "-") {
      return std::cout << text ? absl::OkStatus()
                               : absl::UnavailableError("cannot write the output");
    }
    if (written_ == 0) {
      QIYUAN_RETURN_IF_ERROR(file_.Open(output_));
      if (HoldsData(output_)) replacement_ = {format, spec};
    }
    if (replacement_) {
      replacement_->bytes += text;
      if (replacement_->spec != spec) replacement_->spec.clear();
    }
    return file_.Write(text);
  }

  absl::Status Finish() {
    if (fatal_.ok() && written_ == 0)
      return refused_ > 0 ? refusal_ : BadInput("there is no such game");
    if (refused_ > 0) std::cerr << refusal_.message() << '\n';
    QIYUAN_RETURN_IF_ERROR(fatal_);
    if (replacement_) {
      const auto& [format, spec, bytes] = *replacement_;
      QIYUAN_RETURN_IF_ERROR(CheckRecordOutput(output_, bytes, format, spec));
    }
    if (output_ != "-" && !IsFolder()) QIYUAN_RETURN_IF_ERROR(file_.Commit());
    if (!losses_.empty())
      std::cerr << "left out, for lack of room in the format: " << absl::StrJoin(losses_, ", ")
                << '\n';
    if (json_) PrintJson({{"written", written_}, {"refused", refused_}, {"left_out", losses_}});
    if (refused_ == 0) return absl::OkStatus();
    return BadInput("wrote ", written_, " of ", written_ + refused_, " games");
  }

  const RecordFlags& flags_;
  const std::string& input_;
  const std::string& output_;
  const std::optional<std::int64_t> wanted_;
  const bool json_;
  io::OutputFile file_;
  std::optional<Replacement> replacement_;
  std::int64_t number_ = 0;
  std::int64_t written_ = 0;
  std::int64_t refused_ = 0;
  std::set<std::string> losses_;
  absl::Status refusal_;
  absl::Status fatal_;
};

absl::Status Run(const Arguments& arguments) {
  RecordFlags flags;
  bool json = false;
  Usage usage = {
      "convert IN OUT",
      "Write the games of a record or a result file in the format of OUT's extension: .kif .kifu\n"
      ".ki2 .ki2u .csa .jkf .usi .pgn .xqf .ubb .sgf .psq .ggf .obf .txt, or .qyr for any game. A\n"
      "folder gets a file for each game, and - is standard input or output.",
      {Flag::Switch("json", "print how many games were written and refused", json)},
      2,
      2};
  usage.Add(flags.Flags());
  return RunWithFlags(usage, arguments,
                      [&](const Arguments& files) { return Conversion(files, flags, json).Run(); });
}

}  // namespace

void Register(CommandTable& table) { table.push_back({"convert", "convert game records", Run}); }

}  // namespace qiyuan::commands::convert
