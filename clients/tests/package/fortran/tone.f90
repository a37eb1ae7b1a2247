! Transforms a tone. It binds HIP's and hipFFT's functions by their C names, as hipfort does.
program tone
  use, intrinsic :: iso_c_binding
  implicit none

  interface
    integer(c_int) function hipGetDeviceCount(count) bind(c, name="hipGetDeviceCount")
      import
      integer(c_int) :: count
    end function
    integer(c_int) function hipMalloc(memory, bytes) bind(c, name="hipMalloc")
      import
      type(c_ptr) :: memory
      integer(c_size_t), value :: bytes
    end function
    integer(c_int) function hipMemcpy(to, from, bytes, direction) bind(c, name="hipMemcpy")
      import
      type(c_ptr), value :: to, from
      integer(c_size_t), value :: bytes
      integer(c_int), value :: direction
    end function
    integer(c_int) function hipFree(memory) bind(c, name="hipFree")
      import
      type(c_ptr), value :: memory
    end function
    integer(c_int) function hipfftPlan1d(plan, n, transform, batch) bind(c, name="hipfftPlan1d")
      import
      type(c_ptr) :: plan
      integer(c_int), value :: n, transform, batch
    end function
    integer(c_int) function hipfftExecZ2Z(plan, from, to, direction) bind(c, name="hipfftExecZ2Z")
      import
      type(c_ptr), value :: plan, from, to
      integer(c_int), value :: direction
    end function
    integer(c_int) function hipfftDestroy(plan) bind(c, name="hipfftDestroy")
      import
      type(c_ptr), value :: plan
    end function
  end interface

  integer(c_int), parameter :: n = 64, frequency = 5
  integer(c_int), parameter :: host_to_device = 1, device_to_host = 2, z2z = 105, forward = -1
  real(c_double), parameter :: two_pi = 8 * atan(1d0)
  complex(c_double_complex), target :: values(0:n - 1)
  type(c_ptr) :: memory, plan
  integer(c_int) :: devices, i

  if (hipGetDeviceCount(devices) /= 0) stop 77
  values = [(exp(cmplx(0, two_pi * frequency * i / n, c_double)), i = 0, n - 1)]
  call check(hipMalloc(memory, c_sizeof(values)))
  call check(hipMemcpy(memory, c_loc(values), c_sizeof(values), host_to_device))
  call check(hipfftPlan1d(plan, n, z2z, 1))
  call check(hipfftExecZ2Z(plan, memory, memory, forward))
  call check(hipMemcpy(c_loc(values), memory, c_sizeof(values), device_to_host))
  call check(hipfftDestroy(plan))
  call check(hipFree(memory))
  values(frequency) = values(frequency) - n
  if (.not. all(abs(values) < 1d-12)) error stop "the spectrum is wrong"

contains
  subroutine check(status)
    integer(c_int), intent(in) :: status
    if (status /= 0) error stop "a call failed"
  end subroutine
end program
