// qiyuan._core: the C++ library, name for name.

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/function.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>
#include <qiyuan/engine.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <numeric>

namespace qiyuan {

// Any integer is taken, so that one out of range is a ValueError and not a TypeError.
struct Seed {
  operator std::uint64_t() const {
    if (!number) throw std::invalid_argument("a seed must be from 0 to 2**64 - 1");
    return *number;
  }

  std::optional<std::uint64_t> number;
};

}  // namespace qiyuan

template <>
struct nanobind::detail::type_caster<qiyuan::Seed> {
  NB_TYPE_CASTER(qiyuan::Seed, const_name("int"))

  bool from_python(handle given, std::uint8_t flags, cleanup_list* cleanup) noexcept {
    make_caster<std::uint64_t> plain;
    if (plain.from_python(given, flags, cleanup)) value.number = plain.value;
    return value.number || PyLong_Check(given.ptr());
  }
};

namespace qiyuan {
namespace {

namespace nb = nanobind;
using nb::literals::operator""_a;

template <typename T>
using Array = nb::ndarray<nb::numpy, T>;
template <typename T>
using GivenArray = nb::ndarray<const T, nb::c_contig, nb::device::cpu>;
using Sizes = std::vector<std::size_t>;

template <typename T>
Array<T> NewArray(const Sizes& sizes) {
  T* const data =
      new T[std::accumulate(sizes.begin(), sizes.end(), std::size_t{1}, std::multiplies())];
  return {data, sizes.size(), sizes.data(),
          nb::capsule(data, [](void* owned) noexcept { delete[] static_cast<T*>(owned); })};
}

std::uint8_t* BytesOf(const Array<bool>& flags) {
  return reinterpret_cast<std::uint8_t*>(flags.data());
}

Sizes ObservationSizes(const State& state, Sizes first = {}) {
  for (const int size : state.Shape()) first.push_back(size);
  return first;
}

std::string Utf8Of(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

// Making the numbers would take longer than generating the moves, so each is made once.
nb::typed<nb::list, int> LegalMoves(const State& state) {
  static auto& numbers = *new std::vector<PyObject*>();
  const State::Moves moves = state.LegalMoves();
  nb::list list = nb::steal<nb::list>(PyList_New(static_cast<Py_ssize_t>(moves.size())));
  if (!list.is_valid()) throw nb::python_error();
  for (std::size_t place = 0; place < moves.size(); ++place) {
    while (std::ssize(numbers) <= moves[place])
      numbers.push_back(nb::int_(numbers.size()).release().ptr());
    PyList_SET_ITEM(list.ptr(), place, Py_NewRef(numbers[moves[place]]));
  }
  return list;
}

// Takes NumPy's integers too. One beyond the range of int is simply no legal move.
void PlayMove(State& state, nb::handle move) {
  const Py_ssize_t number = PyNumber_AsSsize_t(move.ptr(), nullptr);
  if (number == -1 && PyErr_Occurred() != nullptr) throw nb::python_error();
  state.Play(static_cast<int>(std::clamp<Py_ssize_t>(number, INT_MIN, INT_MAX)));
}

using Evaluator =
    std::function<std::pair<GivenArray<float>, GivenArray<float>>(Array<float>, Array<bool>)>;

std::vector<State::TriedMove> RunMcts(const State& state, const Evaluator& evaluate,
                                      int simulations, int batch, Seed seed) {
  const Sizes shape = ObservationSizes(state);
  const std::size_t moves = state.MoveCount();
  const auto call = [&](int count, const float* planes, const std::uint8_t* legal, float* weights,
                        float* values) {
    const std::size_t rows = count;
    const Array<float> observations = NewArray<float>({rows, shape[0], shape[1], shape[2]});
    const Array<bool> masks = NewArray<bool>({rows, moves});
    std::copy_n(planes, observations.size(), observations.data());
    std::copy_n(legal, masks.size(), BytesOf(masks));
    try {
      const auto [policy, value] = evaluate(observations, masks);
      if (policy.size() != masks.size() || policy.ndim() != 2 || policy.shape(0) != rows ||
          value.size() != rows)
        throw nb::cast_error();
      std::copy_n(policy.data(), policy.size(), weights);
      std::copy_n(value.data(), rows, values);
    } catch (const nb::cast_error&) {
      throw std::invalid_argument(
          "the evaluator must return two arrays: weights in the shape of the masks, and a value "
          "for each position");
    }
  };
  return state.Mcts(call, simulations, batch, seed);
}

void DefineState(nb::module_& module) {
  using Pickled = std::tuple<std::string, std::string, std::vector<int>>;
  const auto or_mover = [](const State& state, std::optional<int> seat) {
    return seat.value_or(state.ToMove());
  };
  const auto copy = [](const State& state) { return state; };
  nb::class_<State::TriedMove>(module, "TriedMove",
                               "What MCTS found of a move, for the seat to move.")
      .def_ro("move", &State::TriedMove::move)
      .def_ro("visits", &State::TriedMove::visits)
      .def_ro("win_rate", &State::TriedMove::win_rate);
  nb::class_<State>(module, "State",
                    "A game's rules alone, with moves as integers. The seed deals.")
      .def(nb::init<std::string_view, Seed, std::string_view>(), "game"_a, "seed"_a = 0,
           "position"_a = "startpos")
      .def_static(
          "from_view",
          [](std::string_view game, int seat, std::string_view view, Seed seed) {
            return State::FromView(game, seat, view, seed);
          },
          "game"_a, "seat"_a, "view"_a, "seed"_a = 0, "A state that fits that seat's view.")
      .def_prop_ro("game", &State::Game, "Its spec, such as 'go:size=9'.")
      .def_prop_ro("seats", &State::Seats, "How many there are.")
      .def_prop_ro("to_move", &State::ToMove, "The seat to move, from 0.")
      .def_prop_ro("is_over", &State::IsOver, "Whether the game has ended.")
      .def_prop_ro("history", &State::History, "The moves played so far.")
      .def_prop_ro("move_count", &State::MoveCount,
                   "Moves are numbered from 0 to one less than this.")
      .def("legal_moves", LegalMoves, "None once the game is over.")
      .def("play", PlayMove, "move"_a,
           nb::sig("def play(self, move: typing.SupportsIndex) -> None"), "Plays a legal move.")
      .def("undo", &State::Undo, "Takes back a move; False if there is none.")
      .def("winners", &State::Winners, "The seats that have won.")
      .def("scores", &State::Scores,
           "At the end, by seat: the game's own points, or else 1, 0.5 and 0.")
      .def("move_text", &State::MoveText, "move"_a, "A legal move in the game's notation.")
      .def("parse_move", &State::ParseMove, "text"_a, "The number of a legal move.")
      .def("position", &State::Position, "Its text, with every secret.")
      .def("view", &State::View, "seat"_a, "The text of what that seat may see.")
      .def(
          "diagram",
          [=](const State& state, std::optional<int> seat) {
            return state.Diagram(or_mover(state, seat));
          },
          "seat"_a = nb::none(), "The board as that seat sees it, by default the seat to move.")
      .def(
          "observation",
          [=](const State& state, std::optional<int> seat) {
            const Array<float> planes = NewArray<float>(ObservationSizes(state));
            state.Observe(or_mover(state, seat), planes.data());
            return planes;
          },
          "seat"_a = nb::none(),
          "Planes, rows and columns of what that seat sees, by default the seat to move.")
      .def(
          "mask",
          [](const State& state) {
            const Array<bool> mask = NewArray<bool>({static_cast<std::size_t>(state.MoveCount())});
            state.Mask(BytesOf(mask));
            return mask;
          },
          "For each move number, whether it is legal.")
      .def("mcts", RunMcts, "evaluator"_a, "simulations"_a = 200, "batch"_a = 16, "seed"_a = 0,
           "The moves that MCTS tried, the best first. The evaluator is given observations and "
           "masks, and\n"
           "returns weights for the moves and the movers' chances of winning, from 0 to 1.")
      .def("copy", copy, "An independent state with the same history.")
      .def("__copy__", copy)
      .def("__str__", [](const State& state) { return state.Diagram(state.ToMove()); })
      .def("__repr__",
           [](const State& state) {
             return "<State " + state.Game() + " " + state.View(state.ToMove()) + ">";
           })
      .def("__hash__", [](const State& state) { return static_cast<std::int64_t>(state.Key()); })
      .def(
          "__eq__",
          [](const State& one, const State& other) {
            return one.Key() == other.Key() && one.Game() == other.Game() &&
                   one.Position() == other.Position();
          },
          nb::is_operator(), nb::sig("def __eq__(self, other: object, /) -> bool"))
      .def("__getstate__",
           [](const State& state) { return Pickled(state.Game(), state.Start(), state.History()); })
      .def("__setstate__", [](State& blank, const Pickled& pickled) {
        State state(std::get<0>(pickled), 0, std::get<1>(pickled));
        for (const int move : std::get<2>(pickled)) state.Play(move);
        new (&blank) State(std::move(state));
      });
}

// With a row for each game, which `fill` is given.
template <typename T>
Array<T> ForEachState(const Batch& batch, Sizes row, const auto& fill) {
  row.insert(row.begin(), batch.States().size());
  const Array<T> array = NewArray<T>(row);
  for (std::size_t game = 0; game < row.front(); ++game)
    fill(batch.States()[game], array.data() + game * array.stride(0));
  return array;
}

std::pair<Array<float>, Array<bool>> StepBatch(Batch& batch, const GivenArray<int>& moves) {
  const std::size_t games = batch.States().size();
  if (moves.ndim() != 1 || moves.size() != games)
    throw std::invalid_argument("give one move for each game");
  const Array<float> rewards =
      NewArray<float>({games, static_cast<std::size_t>(batch.States().front().Seats())});
  const Array<bool> ended = NewArray<bool>({games});
  batch.Step(moves.data(), BytesOf(ended), rewards.data());
  return {rewards, ended};
}

void DefineBatch(nb::module_& module) {
  nb::class_<Batch>(module, "Batch",
                    "Many games that step together. One that ends starts again at once.")
      .def(nb::init<std::string_view, int, Seed, int>(), "game"_a, "size"_a, "seed"_a = 0,
           "threads"_a = 1)
      .def("__len__", [](const Batch& batch) { return batch.States().size(); })
      .def(
          "__getitem__",
          [](const Batch& batch, std::size_t game) { return batch.States().at(game); },
          "A copy of that game's state.")
      .def("step", StepBatch, "moves"_a,
           "Plays a move in each game. Returns the rewards by game and seat, which are 1 for a "
           "win, -1 for a\nloss and otherwise 0, and which games ended.")
      .def(
          "random_moves",
          [](Batch& batch) {
            const Array<int> moves = NewArray<int>({batch.States().size()});
            batch.RandomMoves(moves.data());
            return moves;
          },
          "A legal move for each game.")
      .def(
          "to_move",
          [](const Batch& batch) {
            return ForEachState<int>(batch, {},
                                     [](const State& state, int* seat) { *seat = state.ToMove(); });
          },
          "The seat to move in each game.")
      .def(
          "masks",
          [](const Batch& batch) {
            return ForEachState<bool>(
                batch, {static_cast<std::size_t>(batch.States().front().MoveCount())},
                [](const State& state, bool* mask) {
                  state.Mask(reinterpret_cast<std::uint8_t*>(mask));
                });
          },
          "Each game's mask of legal moves.")
      .def(
          "observations",
          [](const Batch& batch) {
            return ForEachState<float>(
                batch, ObservationSizes(batch.States().front()),
                [](const State& state, float* planes) { state.Observe(state.ToMove(), planes); });
          },
          "What the seat to move sees in each game.");
}

void DefineRecords(nb::module_& module) {
  nb::class_<Record>(module, "Record",
                     "A game's main line. `game` is a spec, and `start` a position's text.")
      .def_ro("game", &Record::game)
      .def_ro("start", &Record::start)
      .def_ro("moves", &Record::moves)
      .def_ro("movers", &Record::movers)
      .def_ro("comments", &Record::comments)
      .def_ro("names", &Record::names)
      .def_ro("event", &Record::event)
      .def_ro("date", &Record::date)
      .def_ro("result", &Record::result)
      .def(
          "save",
          [](const Record& record, const std::filesystem::path& path) {
            record.Save(Utf8Of(path));
          },
          "path"_a, "Writes it with its variations, in the format of the path's extension.");
  nb::class_<RecordReader>(module, "RecordReader",
                           "After a game that raises ValueError, it goes on with the next.")
      .def(
          "__iter__", [](RecordReader& reader) -> RecordReader& { return reader; },
          nb::rv_policy::reference)
      .def("__next__", [](RecordReader& reader) {
        std::optional<Record> record = reader.Next();
        if (!record) throw nb::stop_iteration();
        return *std::move(record);
      });
  module.def(
      "read_records",
      [](const std::filesystem::path& path, std::string_view game, std::string_view encoding) {
        return RecordReader(Utf8Of(path), game, encoding);
      },
      "path"_a, "game"_a = "", "encoding"_a = "",
      "The games of a file in any format, one at a time.");
}

Engine::Limits LimitsOf(double seconds, std::int64_t nodes, int depth) {
  constexpr double kMostSeconds = 1e9;
  if (std::isnan(seconds) || seconds < 0 || nodes < 0)
    throw std::invalid_argument("a limit cannot be negative");
  const std::chrono::milliseconds time(
      std::llround(std::ceil(1000 * std::min(seconds, kMostSeconds))));
  return {time, static_cast<std::uint64_t>(nodes), depth};
}

// Lets Ctrl-C through.
void CheckSignals() {
  const nb::gil_scoped_acquire lock;
  if (PyErr_CheckSignals() != 0) throw nb::python_error();
}

Engine::Analysis SearchFromPython(
    Engine& engine, double time, std::int64_t nodes, int depth, int lines,
    const std::optional<std::function<void(Engine::Analysis)>>& progress) {
  Engine::Watcher watcher = {nullptr, CheckSignals};
  if (progress) watcher.progress = [&](const Engine::Analysis& analysis) { (*progress)(analysis); };
  const nb::gil_scoped_release unlock;
  return engine.Analyse(LimitsOf(time, nodes, depth), lines, watcher);
}

void DefineFindings(nb::module_& module) {
  using Analysis = Engine::Analysis;
  nb::class_<Engine::Line>(
      module, "Line",
      "Values are for the seat to move. `mate` is in plies, and negative when losing.")
      .def_ro("moves", &Engine::Line::moves)
      .def_ro("score", &Engine::Line::score)
      .def_ro("mate", &Engine::Line::mate)
      .def_ro("win_rate", &Engine::Line::win_rate)
      .def_ro("lead", &Engine::Line::lead);
  nb::class_<Analysis>(module, "Analysis",
                       "What a search found. Its move and values are those of its first line.")
      .def_prop_ro("lines", [](const Analysis& found) { return found.lines; })
      .def_ro("depth", &Analysis::depth)
      .def_ro("ownership", &Analysis::ownership)
      .def_ro("nodes", &Analysis::nodes)
      .def_prop_ro(
          "time",
          [](const Analysis& found) { return std::chrono::duration<double>(found.time).count(); })
      .def_prop_ro("move", [](const Analysis& found) { return found.lines.front().moves.front(); })
      .def_prop_ro("score", [](const Analysis& found) { return found.lines.front().score; })
      .def_prop_ro("mate", [](const Analysis& found) { return found.lines.front().mate; })
      .def_prop_ro("win_rate", [](const Analysis& found) { return found.lines.front().win_rate; });
  nb::class_<Engine::Solution>(module, "Solution",
                               "`value` is 'win', 'loss', 'draw', 'none', 'unknown' or a margin.")
      .def_ro("value", &Engine::Solution::value)
      .def_ro("line", &Engine::Solution::line)
      .def_ro("nodes", &Engine::Solution::nodes);
}

void DefineEngine(nb::module_& module) {
  nb::class_<Engine>(module, "Engine",
                     "One game and a player for it, with moves and positions as text.")
      .def(nb::init<std::string_view, Seed>(), "game"_a, "seed"_a = 0)
      .def_static("games", &Engine::Games, "The names of the games.")
      .def(
          "set_option",
          [](Engine& engine, std::string_view name, const nb::object& value) {
            engine.SetOption(name, nb::str(value).c_str());
          },
          "name"_a, "value"_a, "Sets an engine option, such as 'level' or 'threads'.")
      .def("set_position", &Engine::SetPosition, "text"_a,
           "Starts from a position's text, or from 'startpos'.")
      .def("play", &Engine::Play, "moves"_a, "Plays all of the space-separated moves, or none.")
      .def("undo", &Engine::Undo, "Takes back a move; False if there is none.")
      .def(
          "load",
          [](Engine& engine, const Record& record, std::optional<std::size_t> plies) {
            engine.Load(record, plies.value_or(SIZE_MAX));
          },
          "record"_a, "plies"_a = nb::none(),
          "Takes over the record's game, after so many of its moves.")
      .def("position", &Engine::Position, "Its text, with every secret.")
      .def("to_move", &Engine::ToMove, "The seat to move, from 0.")
      .def("legal_moves", &Engine::LegalMoves,
           "None once the game is over, or while junqi's armies are deployed.")
      .def("result", &Engine::Result, "'ongoing', 'draw', or 'win' and the winning seats.")
      .def("diagram", &Engine::Diagram, "The board as the seat to move sees it.")
      .def("to_state", &Engine::ToState,
           "The game as a State. If only a view is known, the rest is drawn at random.")
      .def("to_record", &Engine::ToRecord, "The game as a Record.")
      .def("view", &Engine::View, "seat"_a, "The text of what that seat may see.")
      .def("report", &Engine::Report, "seat"_a, "What that seat heard of the last move.")
      .def("set_view", &Engine::SetView, "seat"_a, "text"_a,
           "Follows a game with secrets from one seat's view.")
      .def("observe", &Engine::Observe, "report"_a, "Takes in what that seat hears of a move.")
      .def("search", SearchFromPython, "time"_a = 0.0, "nodes"_a = 0, "depth"_a = 0, "lines"_a = 0,
           "progress"_a = nb::none(),
           "Chooses a move, and does not play it. It ends at the first limit, or with none after a "
           "second.")
      .def(
          "solve",
          [](Engine& engine, double time, std::int64_t nodes, bool threats) {
            const nb::gil_scoped_release unlock;
            return engine.Solve(LimitsOf(time, nodes, 0), threats, {nullptr, CheckSignals});
          },
          "time"_a = 0.0, "nodes"_a = 0, "threats"_a = false,
          "Proves the position's value, or only a win by unbroken threats.")
      .def("stop", &Engine::Stop, "Ends the search that another thread is waiting for.");
}

}  // namespace
}  // namespace qiyuan

NB_MODULE(_core, module) {
  qiyuan::DefineState(module);
  qiyuan::DefineBatch(module);
  qiyuan::DefineRecords(module);
  qiyuan::DefineFindings(module);
  qiyuan::DefineEngine(module);
}
