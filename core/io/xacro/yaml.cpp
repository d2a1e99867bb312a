// YAML files of parameters. libyaml parses them, and their scalars get the kinds that PyYAML would give them.

#include <fmt/format.h>
#include <yaml.h>

#include <limits>

#include "core/io/tables/number_list.h"
#include "core/io/text/text_file.h"
#include "core/io/xacro/evaluator.h"
#include "core/math/angles.h"

namespace iklab::xacro {
namespace {

std::string yaml_word(const yaml_char_t* letters) {
  return letters != nullptr ? reinterpret_cast<const char*>(letters) : "";
}

class YamlReader {
 public:
  YamlReader(const std::string& text, const std::string& file, Evaluator& evaluator)
      : file_(file), evaluator_(evaluator), heap_(evaluator.heap) {
    yaml_parser_initialize(&parser_);
    yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(text.data()), text.size());
  }
  ~YamlReader() {
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
  }
  YamlReader(const YamlReader&) = delete;
  YamlReader& operator=(const YamlReader&) = delete;

  Value document() {
    try {
      next();
      if (next() == YAML_STREAM_END_EVENT) return {};
      next();
      const Value root = node();
      next();
      if (next() != YAML_STREAM_END_EVENT) throw Fault{"a second YAML document starts here"};
      return root;
    } catch (const Fault& fault) {
      throw error_at(file_, static_cast<int>(event_.start_mark.line) + 1, fault.cause);
    }
  }

 private:
  yaml_event_type_t next() {
    heap_.spend(4);
    yaml_event_delete(&event_);
    if (yaml_parser_parse(&parser_, &event_) == 0)
      throw error_at(
          file_, static_cast<int>(parser_.problem_mark.line) + 1,
          fmt::format("this is not valid YAML: {}", parser_.problem != nullptr ? parser_.problem : "no memory"));
    return event_.type;
  }

  /// The value that starts with the present event.
  Value node() {
    const Heap::Level level(heap_);
    if (event_.type == YAML_ALIAS_EVENT) {
      const auto found = anchors_.find(yaml_word(event_.data.alias.anchor));
      if (found == anchors_.end()) throw Fault{"this alias has no anchor before it"};
      return found->second;
    }
    const bool is_scalar = event_.type == YAML_SCALAR_EVENT, is_list = event_.type == YAML_SEQUENCE_START_EVENT;
    const std::string anchor = yaml_word(is_scalar ? event_.data.scalar.anchor
                                         : is_list ? event_.data.sequence_start.anchor
                                                   : event_.data.mapping_start.anchor);
    const Value value = is_scalar ? scalar() : is_list ? sequence() : mapping();
    if (!anchor.empty()) anchors_[anchor] = value;
    return value;
  }

  Value sequence() {
    std::vector<Value> items;
    while (next() != YAML_SEQUENCE_END_EVENT) items.push_back(node());
    return heap_.list(std::move(items));
  }

  Value mapping() {
    Dict* table = heap_.dict();
    while (next() != YAML_MAPPING_END_EVENT) {
      const Value key = node();
      next();
      const Value value = node();
      if (as_text(key) != nullptr && text_of(key) == "<<") {
        for (const Value& source : as<List>(value) != nullptr ? heap_.items(value) : std::vector{value})
          merge(source, *table);
      } else {
        heap_.put(*table, key, value);
      }
    }
    return table;
  }

  void merge(const Value& source, Dict& table) {
    if (as<Dict>(source) == nullptr) throw Fault{"<< merges only mappings"};
    for (const Value& key : heap_.items(source)) {
      if (heap_.find(table, key) == nullptr) heap_.put(table, key, *heap_.find(*as<Dict>(source), key));
    }
  }

  Value scalar() {
    static const std::map<std::string, double> kUnits = {{"!radians", 1},   {"!degrees", kPi / 180},
                                                         {"!meters", 1},    {"!millimeters", 1e-3},
                                                         {"!foot", 0.3048}, {"!inches", 0.0254}};
    const std::string tag = yaml_word(event_.data.scalar.tag), text = yaml_word(event_.data.scalar.value);
    if (kUnits.contains(tag))
      return number_of(evaluator_.evaluate(text, evaluator_.new_scope(nullptr))) * kUnits.at(tag);
    if (!tag.empty() && !tag.starts_with("tag:yaml.org,2002:")) throw Fault{"xacro has no tag " + in_quotes(tag)};
    if (tag.empty() ? event_.data.scalar.style != YAML_PLAIN_SCALAR_STYLE : tag.ends_with(":str"))
      return heap_.text(text);
    if (text.empty() || is_listed(text, "~ null Null NULL")) return {};
    if (is_listed(text, "true True TRUE yes Yes YES on On ON")) return true;
    if (is_listed(text, "false False FALSE no No NO off Off OFF")) return false;
    if (is_listed(text, ".inf .Inf +.inf -.inf -.Inf"))
      return (text[0] == '-' ? -1 : 1) * std::numeric_limits<double>::infinity();
    if (text.size() > 1 && text[0] == '0' && text.find_first_not_of("01234567") == std::string::npos &&
        text.find_first_not_of('0') < text.size() - 1)
      throw Fault{
          fmt::format("YAML reads {} as an octal number. Leave out the zeros in front, or put it in quotes", text)};
    const std::optional<Value> number = text.ends_with("inf") ? std::nullopt : number_in(text);
    return number ? *number : heap_.text(text);
  }

  const std::string& file_;
  Evaluator& evaluator_;
  Heap& heap_;
  yaml_parser_t parser_{};
  yaml_event_t event_{};
  std::map<std::string, Value> anchors_;
};

}  // namespace

Value Evaluator::load_yaml(const std::string& written) {
  const std::filesystem::path path = path_of(written);
  const std::string text = packages.read(path), file = packages.shown(path);
  heap.spend(text.size() / 4);
  return YamlReader(text, file, *this).document();
}

}  // namespace iklab::xacro
