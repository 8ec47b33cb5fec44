#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "tools/language/unicode.h"
#include "tools/report/document.h"

namespace qiyuan::report {
namespace {

constexpr char kPageHead[] = R"(<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
:root { color-scheme: light dark; }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 64em; margin: 2em auto; padding: 0 1em; }
h2 { font-size: 1.1em; margin-top: 2em; }
div { overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .2em .7em; border-bottom: 1px solid #8884; white-space: nowrap; }
tbody tr:hover { background: #8882; }
.number { text-align: right; }
svg { width: 100%; max-width: 760px; margin-top: 1em; font-size: 13px; fill: currentColor; }
.grid { stroke: #8884; }
.data { stroke: #2a7ab9; stroke-width: 2; fill: none; }
.bound { stroke: #c8553d; stroke-dasharray: 5 4; }
.slip { padding: 1em 0; border-bottom: 1px dashed #888; break-inside: avoid; }
.slip table { width: 100%; table-layout: fixed; }
.slip th, .slip td { border: 1px solid #888; text-align: center; white-space: normal; }
.slip td { height: 2.2em; }
h2 small { display: none; }
@page { size: A4; margin: 14mm; }
@page wide { size: A4 landscape; }
@media print {
  :root { color-scheme: light; }
  body { max-width: none; margin: 0; padding: 0; font-size: 10.5pt; line-height: 1.3; }
  h1, section.slips h2 { display: none; }
  h2 { margin: 0 0 .6em; font-size: 1.3em; text-align: center; }
  h2 small { display: block; font-size: 1.15em; }
  section + section { break-before: page; }
  section.wide { page: wide; }
  div { overflow: visible; }
  table { width: 100%; }
  tr { break-inside: avoid; }
  th, td { padding: .25em .4em; border: 1px solid #777; white-space: normal; }
  td { word-break: keep-all; }
  .wide th, .wide td { padding: .15em .3em; font-size: .92em; }
  .pairings td { height: 1.9em; }
  .pairings td:last-child { width: 7em; text-align: center; }
  .slip { padding: .9em 0; }
}
</style>
)";

// In the charts' own units.
constexpr double kChartWidth = 760;
constexpr double kMargin = 30;
constexpr double kNameWidth = 190;
constexpr double kRowHeight = 22;
constexpr double kPathHeight = 300;
constexpr int kTicks = 6;

std::string Escaped(absl::string_view text) {
  return absl::StrReplaceAll(
      Printable(text),
      {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}, {"'", "&#39;"}});
}

struct Axis {
  void Cover(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }

  double At(double value) const { return from + (value - low) / (high - low) * (to - from); }

  // Multiples of 1, 2 or 5 times a power of ten.
  std::vector<double> Ticks() const {
    const double rough = (high - low) / kTicks;
    double step = std::pow(10, std::floor(std::log10(rough)));
    step *= rough > 5 * step ? 10 : rough > 2 * step ? 5 : rough > step ? 2 : 1;
    std::vector<double> ticks;
    for (auto i = std::llround(std::ceil(low / step)); static_cast<double>(i) * step <= high; ++i) {
      ticks.push_back(static_cast<double>(i) * step);
    }
    return ticks;
  }

  double low;  // The values, and where they are drawn.
  double high;
  double from;
  double to;
};

class Chart {
 public:
  Chart(double height, const char* description)
      : svg_(absl::StrFormat(R"(<svg viewBox="0 0 %g %g" role="img" aria-label="%s">)", kChartWidth,
                             height, description)) {}

  void Line(const char* style, double x1, double y1, double x2, double y2) {
    absl::StrAppendFormat(&svg_, R"(<line class="%s" x1="%.1f" y1="%.1f" x2="%.1f" y2="%.1f"/>)",
                          style, x1, y1, x2, y2);
  }

  void Label(const char* anchor, double x, double y, const std::string& text) {
    absl::StrAppendFormat(&svg_, R"(<text text-anchor="%s" x="%.1f" y="%.1f" dy=".35em">%s</text>)",
                          anchor, x, y, Escaped(text));
  }

  void Dot(double x, double y) {
    absl::StrAppendFormat(&svg_, R"(<circle cx="%.1f" cy="%.1f" r="3.5"/>)", x, y);
  }

  void Path(const std::string& points, const char* style = "data") {
    absl::StrAppendFormat(&svg_, R"(<polyline class="%s" points="%s"/>)", style, points);
  }

  void GridAlong(const Axis& x, double bottom) {
    for (const double tick : x.Ticks()) {
      Line("grid", x.At(tick), 0, x.At(tick), bottom);
      Label("middle", x.At(tick), bottom + kMargin / 2, CellText(tick));
    }
  }

  std::string Text() const { return svg_ + "</svg>\n"; }

 private:
  std::string svg_;
};

std::string RatingChart(const rating::List& list) {
  const double best = list.players.front().rating;
  Axis x = {best - 1, best + 1, kNameWidth + kMargin / 2, kChartWidth - kMargin};
  for (const rating::Rated& one : list.players) {
    for (const Figure value : {Figure(one.rating), one.lower, one.upper}) {
      if (value) x.Cover(*value);
    }
  }
  const double bottom = kRowHeight * static_cast<double>(list.players.size());
  Chart chart(bottom + kMargin, "Ratings with their 95% intervals");
  chart.GridAlong(x, bottom);
  double y = kRowHeight / 2;
  for (const rating::Rated& one : list.players) {
    chart.Label("end", kNameWidth, y, one.record.name);
    if (one.lower && one.upper) chart.Line("data", x.At(*one.lower), y, x.At(*one.upper), y);
    chart.Dot(x.At(one.rating), y);
    y += kRowHeight;
  }
  return chart.Text();
}

std::string SprtChart(const SprtPath& path) {
  const SprtSettings& settings = path.settings;
  Axis x = {0, kTicks, 2 * kMargin, kChartWidth - 2 * kMargin};
  Axis y = {settings.LowerBound(), settings.UpperBound(), kPathHeight - kMargin / 2, kMargin / 2};
  for (const auto& [games, llr] : path.points) {
    x.Cover(static_cast<double>(games));
    y.Cover(llr);
  }
  Chart chart(kPathHeight + kMargin, "The log-likelihood ratio by the number of games");
  chart.GridAlong(x, kPathHeight);
  for (const auto& [name, llr] : {std::pair("H0", settings.LowerBound()), std::pair("", 0.0),
                                  std::pair("H1", settings.UpperBound())}) {
    chart.Line(llr == 0 ? "grid" : "bound", x.from, y.At(llr), x.to, y.At(llr));
    chart.Label("end", x.from - kMargin / 4, y.At(llr), FigureText(llr));
    chart.Label("start", x.to + kMargin / 4, y.At(llr), name);
  }
  std::string points;
  for (const auto& [games, llr] : path.points) {
    absl::StrAppendFormat(&points, "%.1f,%.1f ", x.At(static_cast<double>(games)), y.At(llr));
  }
  chart.Path(points);
  return chart.Text();
}

// Each line has a point.
std::string CurvesChart(const Curves& curves) {
  constexpr double kLeastSpan = 1e-4;
  const double level = curves.lines.front().points.front().second;
  Axis x = {0, kLeastSpan, 2 * kMargin, kChartWidth - kMargin};
  Axis y = {level, level + kLeastSpan, kPathHeight - kMargin / 2, kMargin / 2};
  for (const Curves::Line& line : curves.lines) {
    for (const auto& [across, up] : line.points) {
      x.Cover(across);
      y.Cover(up);
    }
  }
  Chart chart(kPathHeight + kMargin, "Curves");
  chart.GridAlong(x, kPathHeight);
  for (const double tick : y.Ticks()) {
    chart.Line("grid", x.from, y.At(tick), x.to, y.At(tick));
    chart.Label("end", x.from - kMargin / 4, y.At(tick), CellText(tick));
  }
  double key = kMargin;
  for (const Curves::Line& line : curves.lines) {
    const char* style = &line == &curves.lines.front() ? "data" : "data bound";
    std::string points;
    for (const auto& [across, up] : line.points) {
      absl::StrAppendFormat(&points, "%.1f,%.1f ", x.At(across), y.At(up));
    }
    chart.Path(points, style);
    chart.Line(style, x.to - 2 * kMargin, key, x.to - kMargin, key);
    chart.Label("end", x.to - 2.25 * kMargin, key, line.name);
    key += kRowHeight;
  }
  return chart.Text();
}

std::string TableHtml(const Sheet& sheet) {
  std::string html = "<div><table>\n<thead><tr>";
  for (const std::string& column : sheet.columns) {
    absl::StrAppend(&html, "<th>", Escaped(column), "</th>");
  }
  html += "</tr></thead>\n<tbody>\n";
  for (const Row& row : sheet.rows) {
    html += "<tr>";
    for (const Cell& cell : row) {
      const char* tag = std::holds_alternative<double>(cell) ? R"(<td class="number">)" : "<td>";
      absl::StrAppend(&html, tag, Escaped(CellText(cell)), "</td>");
    }
    html += "</tr>\n";
  }
  return html + "</tbody></table></div>\n";
}

// To be cut apart: each has the event and the round, one game, and room for the result and for
// each side to sign.
std::string SlipsHtml(const Document& document, const Sheet& sheet) {
  std::string html;
  for (const Row& row : sheet.rows) {
    absl::StrAppend(&html, R"(<div class="slip"><b>)",
                    Escaped(document.title + " · " + sheet.title), "</b>\n",
                    TableHtml({sheet.kind, "", sheet.columns, {row}}), "</div>\n");
  }
  return html;
}

std::string SectionHtml(const Document& document, const Sheet& sheet) {
  constexpr std::size_t kMostUprightColumns = 15;
  const bool is_wide = sheet.columns.size() > kMostUprightColumns ||
                       (sheet.kind == "crosstable" && sheet.columns.size() > 11);
  return absl::StrCat(R"(<section class=")", sheet.kind, is_wide ? " wide" : "", R"("><h2><small>)",
                      Escaped(document.title), "</small>", Escaped(sheet.title), "</h2>\n",
                      sheet.kind == "slips" ? SlipsHtml(document, sheet) : TableHtml(sheet),
                      sheet.kind == "ratings" ? RatingChart(document.ratings) : "", "</section>\n");
}

}  // namespace

std::string HtmlText(const Document& document) {
  const std::string title = Escaped(document.title);
  std::string html =
      absl::StrCat("<!DOCTYPE html>\n<html lang=\"", LanguageTag(document.language), "\">\n",
                   kPageHead, "<title>", title, "</title>\n<h1>", title, "</h1>\n");
  for (const std::string& note : document.notes)
    absl::StrAppend(&html, "<p>", Escaped(note), "</p>\n");
  for (const Sheet& sheet : document.sheets) html += SectionHtml(document, sheet);
  if (document.sprt) {
    absl::StrAppend(&html, "<h2>",
                    Translated("SPRT: log-likelihood ratio by games", document.language), "</h2>\n",
                    SprtChart(*document.sprt));
  }
  for (const Curves& curves : document.curves) {
    absl::StrAppend(&html, "<h2>", Escaped(curves.title), "</h2>\n", CurvesChart(curves));
  }
  return html + "</html>\n";
}

}  // namespace qiyuan::report
