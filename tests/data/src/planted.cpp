// Problems inside templates, lambdas and a namespace that Rust's library has too.
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>
#define NI __attribute__((noinline))

volatile long sink;

namespace core {
struct Particle { double x; char name[96]; long id; Particle(long i) : x(i), id(i) {} };
template <class T> struct Pool {
  std::vector<std::unique_ptr<T>> items;
  NI void fill(int n) { for (int i = 0; i < n; i++) items.push_back(std::make_unique<T>(i)); }
};
NI std::vector<char> frame_buffer() { return std::vector<char>(1 << 20, 1); }
NI void reserve_exactly() {
  std::vector<long> v;
  for (int i = 0; i < 600; i++) { v.reserve(v.size() + 1); v.push_back(i); }
}
NI void label(int i) { std::string s(40 + i % 3, 'x'); sink += s[3]; }
auto *registry = new std::map<int, int>;
NI void enrol(int i) { (*registry)[i] = i; }
NI void each(int n, const std::function<void(int)> &f) { for (int i = 0; i < n; i++) f(i); }
}

int main() {
  core::Pool<core::Particle> pool;
  pool.fill(1000);
  for (auto &p : pool.items) sink += p->x + p->id;
  sink += core::frame_buffer().size();
  core::reserve_exactly();
  core::each(3000, [](int i) { core::label(i); });
  core::each(2500, [&](int i) { core::enrol(i); });
}
