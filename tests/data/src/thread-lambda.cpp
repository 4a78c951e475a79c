#include <thread>
volatile long sink;
static void crunch(int n) { long s = 0; for (int i = 1; i < n; i++) s += s % i + i; sink = s; }
int main() { std::thread worker([] { crunch(2000000); }); worker.join(); }
