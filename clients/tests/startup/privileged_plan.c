/* Makes one plan, and succeeds only if it has privileges that its user lacks. */
#include <rocfft/rocfft.h>
#include <sys/auxv.h>

int main(void) {
  const size_t length = 4;
  rocfft_plan plan = NULL;
  const rocfft_status status =
      rocfft_plan_create(&plan, rocfft_placement_inplace, rocfft_transform_type_complex_forward,
                         rocfft_precision_single, 1, &length, 1, NULL);
  rocfft_plan_destroy(plan);
  return status == rocfft_status_success && getauxval(AT_SECURE) != 0 ? 0 : 1;
}
