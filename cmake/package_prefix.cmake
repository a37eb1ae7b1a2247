# Read by cpack once per generator. Under /opt the .deb can be installed beside AMD's libraries.
if(CPACK_GENERATOR STREQUAL "DEB")
  set(CPACK_PACKAGING_INSTALL_PREFIX /opt/stockade)
endif()
