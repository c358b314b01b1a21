#include "core/formats/formats.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/base/units.hpp"
#include "core/formats/format.hpp"
#include "core/formats/gzip.hpp"
#include "core/formats/kinds/rle.hpp"
#include "core/formats/limits.hpp"
#include "core/formats/source.hpp"
#include "core/life/rule_tree.hpp"

namespace warplife {
namespace {

using namespace formats;
namespace fs = std::filesystem;

LoadedPattern read_text(ByteSource source, const ReadOptions& options, const RuleSearch& search) {
  Reading reading(std::move(source), options, search);
  const std::string_view head = reading.lines.head();
  if (first_line(head).empty()) throw Error("there is no pattern: the text is empty");
  const auto refuse_zeros_in = [](std::string_view text) {
    if (!is_one_of('\0', text)) return;
    throw Error("this is not a pattern: it is binary, or text in UTF-16 and not UTF-8");
  };
  // Further down, they may be an old file's padding.
  refuse_zeros_in(head.substr(0, std::min<size_t>(16, head.find('!'))));
  for (const Format& format : format_table()) {
    if (format.recognises == nullptr || !format.recognises(head)) continue;
    format.read(reading);
    return std::move(reading).finish();
  }
  refuse_zeros_in(head);
  while (const std::optional<std::string_view> next = reading.lines.next()) {
    if (const std::string_view line = first_line(*next, "#"); !line.empty()) {
      reading.lines.fail(line, fmt::format("{} starts no known pattern format", excerpt(line)));
    }
  }
  throw Error("there are comments, but no pattern");
}

bool is_gzipped(const fs::path& path) { return lowered(path.extension().string()) == ".gz"; }

const Format& format_for(const fs::path& path) {
  if (path == "-") return format_for("any.rle");
  const std::string name = lowered((is_gzipped(path) ? path.stem() : path.filename()).string());
  for (const Format& format : format_table()) {
    if (format.write != nullptr && name.ends_with(format.extension)) return format;
  }
  throw Error(fmt::format("the name must end in one of {} (cannot tell the format of {})",
                          saved_extensions(), path.string()));
}

void write_to(const fs::path& path, const ByteProducer& plain) {
  if (path == "-") return plain(write_standard_output);
  const ByteProducer gzipped = [&](const ByteSink& sink) { write_gzipped(plain, sink); };
  write_atomically(path, is_gzipped(path) ? gzipped : plain);
}

// The size of the file, if that is beyond reason.
std::optional<Int> excessive_bytes(const Format& format, const Cells& cells) {
  if (format.bytes == nullptr) return std::nullopt;
  Int bytes = format.bytes(cells);
  if (bytes <= std::max(max_saved_bytes, max_saved_bytes_per_byte_held * cells.bytes())) {
    return std::nullopt;
  }
  return bytes;
}

std::string_view lossless_extension(const Cells& cells) {
  return excessive_bytes(format_for("any.rle"), cells) ? ".mc" : ".rle";
}

void require_savable(const Cells& cells, const fs::path& path) {
  require_on_plane(cells.frame());
  if (const std::optional<std::string> reason = too_large_to_save(cells, path))
    throw Error(*reason);
}

bool is_found(const Rule& rule, const RuleSearch& search) {
  try {
    return parse_rule(rule.file()->name, search) == rule;
  } catch (const Error&) {
    return false;
  }
}

// Writers enclose the text of the rule's file. This takes it away if it is in a folder that is
// always searched, and no other of its name lies beside `path`.
Pattern without_known_rule_text(Pattern pattern, const fs::path& path = "-") {
  if (!pattern.rule || !pattern.rule->file() || pattern.rule->file()->text.empty()) return pattern;
  if (is_found(*pattern.rule, {}) &&
      (path == "-" || is_found(*pattern.rule, {.beside = fs::absolute(path).parent_path()}))) {
    RuleFile file = *pattern.rule->file();
    file.text.clear();
    pattern.rule = Rule(std::move(file));
  }
  return pattern;
}

Losses write_file(const Pattern& pattern, const fs::path& path) {
  const Format& format = format_for(path);
  require_savable(pattern.cells, path);
  Losses losses;
  write_to(path, [&](const ByteSink& sink) { losses = format.write(pattern, sink); });
  return losses;
}

std::string to_text(const Pattern& pattern, const fs::path& name) {
  require_savable(pattern.cells, name);
  std::string text;
  format_for(name).write(without_known_rule_text(pattern), [&text](std::string_view bytes) {
    make_room(text, text.size() + bytes.size(), "the pattern's text");
    text += bytes;
  });
  return text;
}

}  // namespace

LoadedPattern formats::read_pattern(const ByteSource& source, const ReadOptions& options,
                                    const RuleSearch& search) {
  constexpr size_t longest_signature = 8;
  std::string start;
  for (char byte = 0; start.size() < longest_signature && source({&byte, 1}) > 0;) start += byte;
  const ByteSource all = [&source, first = bytes_of(start)](std::span<char> buffer) {
    const size_t count = first(buffer);
    return count > 0 ? count : source(buffer);
  };
  for (const Format& format : format_table()) {
    if (format.read_bytes == nullptr || !start.starts_with(format.signature)) continue;
    Reading reading(bytes_of(""), options, search);
    format.read_bytes(all, reading);
    return std::move(reading).finish();
  }
  return read_text(all, options, search);
}

LoadedPattern parse_pattern(std::string_view text, const ReadOptions& options) {
  return read_pattern(bytes_of(text), options, {});
}

bool is_own_name(std::string_view name) {
  return std::ranges::any_of(format_table(), [&](const Format& format) {
    return format.is_own_name && format.recognises(name);
  });
}

LoadedPattern load_pattern(const fs::path& source, const ReadOptions& options) {
  std::string name = source == "-" ? "standard input" : source.string();
  try {
    std::error_code ignored;  // A long code is too long for a file's name.
    if (is_own_name(name) && !fs::exists(source, ignored)) {
      return read_pattern(bytes_of(name), options, {.beside = "."});
    }
    const Source opened = open_source(source);
    if (!opened.member.empty()) name += "/" + opened.member;
    LoadedPattern loaded = read_pattern(opened.bytes, options, opened.rules);
    loaded.warnings.insert(loaded.warnings.end(), opened.warnings.begin(), opened.warnings.end());
    return loaded;
  } catch (const GivenRuleError&) {
    throw;
  } catch (const OutOfMemory& failure) {
    throw OutOfMemory(fmt::format("{}: {}", name, failure.what()));
  } catch (const Error& failure) {
    throw Error(fmt::format("{}: {}", name, failure.what()));
  }
}

std::optional<std::string> too_large_to_save(const Cells& cells, const fs::path& path) {
  const Format& format = format_for(path);
  const std::optional<Int> bytes = excessive_bytes(format, cells);
  if (!bytes) return std::nullopt;
  return fmt::format(
      "the pattern is too large for {}, where it would take about {}; {} can hold it",
      format.extension,
      bytes->fits_ulong_p() ? format_bytes(bytes->get_ui())
                            : fmt::format("10^{} bytes", bytes->get_str().size() - 1),
      lossless_extension(cells));
}

std::string to_rle(const Pattern& pattern) { return to_text(pattern, "any.rle"); }
std::string to_macrocell(const Pattern& pattern) { return to_text(pattern, "any.mc"); }

std::vector<std::string> save_pattern(const Pattern& pattern, const fs::path& path) {
  const Losses losses = write_file(without_known_rule_text(pattern, path), path);
  if (losses.empty()) return {};
  std::string list = losses[0];
  for (size_t i = 1; i < losses.size(); ++i) {
    list += (i + 1 < losses.size() ? ", " : " or ") + losses[i];
  }
  return {fmt::format("a {} file cannot hold {}; {} keeps everything", format_for(path).extension,
                      list, lossless_extension(pattern.cells))};
}

void save_self_contained(const Pattern& pattern, const fs::path& path) {
  write_file(pattern, path);
}

bool saves_rle(const fs::path& path) { return format_for(path).extension == ".rle"; }

void save_rle(const Pattern& outline, const CellBands& cells, const fs::path& path) {
  write_to(path, [&](const ByteSink& sink) {
    rle::write_bands(without_known_rule_text(outline, path), cells, sink);
  });
}

bool saves_a_pattern(const fs::path& path) { return !format_for(path).is_picture; }

std::string saved_extensions() {
  std::string list;
  for (const Format& format : format_table()) {
    if (format.write != nullptr) list += fmt::format("{}, ", format.extension);
  }
  return list + "with or without .gz";
}

void check_save_path(const fs::path& path) {
  if (path == "-") return;
  format_for(path);
  check_writable(path);
}

}  // namespace warplife
