#include "app/user_kernels/trial_messages.hpp"

#include <type_traits>

namespace warplife {
namespace {

class Writer {
 public:
  template <typename Value>
  void operator()(const Value& value) {
    static_assert(std::is_trivially_copyable_v<Value>);
    message.append(reinterpret_cast<const char*>(&value), sizeof value);
  }

  void operator()(const std::string& text) {
    (*this)(text.size());
    message += text;
  }

  void operator()(const Bitmap& cells) {
    (*this)(cells.size());
    for (const uint64_t word : cells.words()) (*this)(word);
  }

  // Only Life-like rules are tried.
  void operator()(const BoardSpec& board) {
    (*this)(board.size);
    (*this)(board.edges);
    (*this)(board.rule.table());
  }

  void operator()(const std::optional<measure::Flaw>& flaw);

  std::string message;
};

class Reader {
 public:
  explicit Reader(std::string_view message) : rest_(message) {}

  template <typename Value>
  void operator()(Value& value) {
    static_assert(std::is_trivially_copyable_v<Value>);
    take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
  }

  void operator()(std::string& text) { text = take(next<size_t>()); }

  void operator()(Bitmap& cells) {
    cells = Bitmap(next<Size>());
    for (uint64_t& word : cells.words()) (*this)(word);
  }

  void operator()(BoardSpec& board) {
    board = {next<Size>(), next<Topology>(), Rule(next<Rule::Table>())};
  }

  void operator()(std::optional<measure::Flaw>& flaw);

  bool whole() const { return whole_; }

 private:
  template <typename Value>
  Value next() {
    Value value{};
    (*this)(value);
    return value;
  }

  std::string_view take(size_t bytes) {
    whole_ = whole_ && bytes <= rest_.size();
    if (!whole_) return {};
    const std::string_view taken = rest_.substr(0, bytes);
    rest_.remove_prefix(bytes);
    return taken;
  }

  std::string_view rest_;
  bool whole_ = true;
};

// Each message's members are listed once, for writing and reading alike.
void pass(auto& stream, auto&... members) { (stream(members), ...); }

void pass_request(auto& stream, auto& request) {
  auto& kernel = request.kernel;
  pass(stream, request.board, kernel.shape, kernel.binary.symbol, kernel.binary.code);
}

void pass_answer(auto& stream, auto& answer) { pass(stream, answer.failure, answer.flaw); }

void pass_flaw(auto& stream, auto& flaw) {
  pass(stream, flaw.board, flaw.generations, flaw.wrong_cells, flaw.first, flaw.shown,
       flaw.expected, flaw.actual);
}

void Writer::operator()(const std::optional<measure::Flaw>& flaw) {
  (*this)(flaw.has_value());
  if (flaw) pass_flaw(*this, *flaw);
}

void Reader::operator()(std::optional<measure::Flaw>& flaw) {
  if (next<bool>()) pass_flaw(*this, flaw.emplace());
}

}  // namespace

std::string to_message(const TrialRequest& request) {
  Writer writer;
  pass_request(writer, request);
  return writer.message;
}

std::string to_message(const TrialAnswer& answer) {
  Writer writer;
  pass_answer(writer, answer);
  return writer.message;
}

std::optional<TrialRequest> trial_request_in(std::string_view message) {
  Reader reader(message);
  TrialRequest request;
  pass_request(reader, request);
  return reader.whole() ? std::optional(request) : std::nullopt;
}

std::optional<TrialAnswer> trial_answer_in(std::string_view message) {
  Reader reader(message);
  TrialAnswer answer;
  pass_answer(reader, answer);
  return reader.whole() ? std::optional(answer) : std::nullopt;
}

}  // namespace warplife
