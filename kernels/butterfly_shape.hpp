// How a butterfly of each length is put together. The kernels build it and the planner prices it.
#pragma once

namespace stockade::kernels {

constexpr int smallest_factor(int n) {
  int factor = 2;
  while (n % factor != 0) ++factor;
  return factor;
}

// The greatest power of the smallest prime factor that divides n.
constexpr int first_prime_power(int n) {
  const int prime = smallest_factor(n);
  int power = prime;
  while (n % (power * prime) == 0) power *= prime;
  return power;
}

constexpr bool splits_coprime(int n) { return first_prime_power(n) < n; }

// A composite butterfly starts with butterflies of this length.
constexpr int first_part(int n) {
  return splits_coprime(n) ? first_prime_power(n) : n % 8 == 0 ? 4 : smallest_factor(n);
}

// The least g whose powers are all the residues of an odd prime but 0.
constexpr int primitive_root(int prime) {
  for (int root = 2;; ++root) {
    int order = 1;
    for (int power = root; power != 1; power = power * root % prime) ++order;
    if (order == prime - 1) return root;
  }
}

// A CPU has too few registers for a long butterfly, unless it is of a prime.
constexpr int largest_cpu_radix = 16;
constexpr int largest_cpu_prime = 31;
constexpr bool is_cpu_radix(int n) {
  return n <= largest_cpu_radix || (n <= largest_cpu_prime && smallest_factor(n) == n);
}

// Additions, multiplications and fused pairs of them.
constexpr int butterfly_flops(int n);
constexpr int direct_flops(int prime) { return (prime - 1) * (prime + 3); }
constexpr int rader_flops(int prime) { return 2 * butterfly_flops(prime - 1) + 4 * prime; }
constexpr bool prefers_rader(int prime) { return rader_flops(prime) < direct_flops(prime); }

constexpr int butterfly_flops(int n) {
  if (n <= 2) return 4 * (n - 1);
  if (smallest_factor(n) == n) return prefers_rader(n) ? rader_flops(n) : direct_flops(n);
  const int a = first_part(n);
  const int b = n / a;
  const int twiddles = splits_coprime(n) || n == 4 ? 0 : 5 * (a - 1) * (b - 1) / 2;
  return b * butterfly_flops(a) + a * butterfly_flops(b) + twiddles;
}

}  // namespace stockade::kernels
