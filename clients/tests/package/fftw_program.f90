! An ordinary FFTW program in Fortran, through the 2003 interface and the legacy one.
program transforms
  use, intrinsic :: iso_c_binding
  implicit none
  include 'fftw3.f03'
  real(c_double) :: field(12, 5, 3), result(12, 5, 3)
  complex(c_double_complex) :: bins(7, 5, 3)
  real :: single(12, 5, 3)
  type(c_ptr) :: plan
  integer(8) :: legacy
  integer :: i

  field = reshape([(mod(i * i, 101) / 101d0, i = 1, size(field))], shape(field))

  plan = fftw_plan_dft_r2c_3d(3, 5, 12, field, bins, FFTW_ESTIMATE)
  call fftw_execute_dft_r2c(plan, field, bins)
  call fftw_destroy_plan(plan)
  print '(es24.15)', bins

  call dfftw_plan_dft_c2r_3d(legacy, 12, 5, 3, bins, result, FFTW_ESTIMATE)
  call dfftw_execute_dft_c2r(legacy, bins, result)
  call finish(legacy)

  call dfftw_plan_r2r_2d(legacy, 12, 5, field, result, FFTW_REDFT10, FFTW_RODFT00, FFTW_ESTIMATE)
  call dfftw_execute_r2r(legacy, field, result)
  call finish(legacy)

  call dfftw_plan_many_r2r(legacy, 2, [10, 4], 3, field, [12, 5], 1, 60, result, [10, 5], 1, 60, &
                           [FFTW_DHT, FFTW_REDFT11], FFTW_ESTIMATE)
  call dfftw_execute_r2r(legacy, field, result)
  call finish(legacy)

  call dfftw_plan_guru_r2r(legacy, 2, [12, 3], [1, 60], [1, 60], 1, [5], [12], [12], field, result, &
                           [FFTW_RODFT10, FFTW_REDFT00], FFTW_ESTIMATE)
  call dfftw_execute_r2r(legacy, field, result)
  call finish(legacy)

  call dfftw_plan_guru_dft_r2c(legacy, 2, [5, 12], [12, 1], [7, 1], 1, [3], [60], [35], field, bins, &
                               FFTW_ESTIMATE)
  call dfftw_execute_dft_r2c(legacy, field, bins)
  call dfftw_destroy_plan(legacy)
  print '(es24.15)', bins

  ! The transform of a spike is exact in single precision too.
  single = 0
  single(1, 1, 1) = 3
  call sfftw_plan_r2r_1d(legacy, 12, single, single, FFTW_DHT, FFTW_ESTIMATE)
  call sfftw_execute_r2r(legacy, single, single)
  call sfftw_destroy_plan(legacy)
  print '(es24.15)', single
contains
  subroutine finish(used)
    integer(8) :: used
    call dfftw_destroy_plan(used)
    print '(es24.15)', result
  end subroutine
end program
