#include "engine/records/headers.h"

namespace qiyuan::records {
namespace {

constexpr HeaderNames kHeaderNames[] = {
    {"seat0", "", "", "", "", "red"},
    {"seat1", "", "", "", "", "black"},
    {"title", "GN", "Title", "表題", "", "title"},
    {"place", "PC", "Site", "場所", "SITE", "place"},
    {"round", "RO", "Round", "", "", "round"},
    {"opening", "ON", "Opening", "戦型", "OPENING", "open"},
    {"annotator", "AN", "Annotator", "", "", "remark"},
    {"author", "US", "Author", "作者", "", "author"},
    {"source", "SO", "Source", "出典", "", ""},
    {"clock", "", "TimeControl", "持ち時間", "TIME_LIMIT", "timerule"},
    {"finish", "", "", "終了日時", "END_TIME", ""},
    {"rank0", "BR", "", "", "", "redlevel"},
    {"rank1", "WR", "", "", "", "blacklevel"},
    {"team0", "BT", "RedTeam", "", "", "redteam"},
    {"team1", "WT", "BlackTeam", "", "", "blackteam"},
    {"rating0", "", "RedElo", "", "", "redrating"},
    {"rating1", "", "BlackElo", "", "", "blackrating"},
    {"time0", "", "RedTime", "", "", "redtime"},
    {"time1", "", "BlackTime", "", "", "blacktime"},
};

std::string Translated(absl::string_view name, Spelling from, Spelling to) {
  for (const HeaderNames& names : kHeaderNames) {
    if (!name.empty() && name == names.*from && *(names.*to) != '\0') return names.*to;
  }
  return std::string(name);
}

}  // namespace

std::string OwnHeaderName(absl::string_view name, Spelling spelling) {
  return Translated(name, spelling, &HeaderNames::own);
}

std::string HeaderNameIn(absl::string_view own, Spelling spelling) {
  return Translated(own, &HeaderNames::own, spelling);
}

}  // namespace qiyuan::records
