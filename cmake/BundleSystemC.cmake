# Puts SystemC into the Python package under its own soname, so that the package and every plug-in
# share one kernel, with the headers that a plug-in needs and their licence notices.
get_target_property(library SystemC::systemc LOCATION)
file(REAL_PATH "${library}" library)
if(NOT library MATCHES "\\.so($|\\.)")
  message(WARNING "${library} is no shared library: it is not bundled, and plug-ins cannot load.")
  return()
endif()
execute_process(COMMAND "${CMAKE_OBJDUMP}" -p "${library}" OUTPUT_VARIABLE dynamic_section
  COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "SONAME +([^\n]+)" found "${dynamic_section}")
set(PQCSIM_BUNDLED_SYSTEMC "${CMAKE_MATCH_1}")
install(PROGRAMS "${library}" DESTINATION pqcsim RENAME "${PQCSIM_BUNDLED_SYSTEMC}")

set(bundled "${PQCSIM_INCLUDE_DIR}/bundled")
get_target_property(folders SystemC::systemc INTERFACE_INCLUDE_DIRECTORIES)
list(GET folders 0 systemc)
install(FILES "${systemc}/systemc" "${systemc}/systemc.h" "${systemc}/tlm" "${systemc}/tlm.h"
  DESTINATION "${bundled}")
install(DIRECTORY "${systemc}/sysc" "${systemc}/tlm_core" "${systemc}/tlm_utils"
  DESTINATION "${bundled}")
get_target_property(folders nlohmann_json::nlohmann_json INTERFACE_INCLUDE_DIRECTORIES)
find_path(PQCSIM_JSON_INCLUDE_DIR nlohmann/json.hpp HINTS ${folders} REQUIRED)
install(DIRECTORY "${PQCSIM_JSON_INCLUDE_DIR}/nlohmann" DESTINATION "${bundled}")

# The notices are those that came with the libraries on this machine.
cmake_path(GET systemc PARENT_PATH prefix)
file(GLOB notices "${prefix}/NOTICE" "${prefix}/share/doc/*[Ss]ystem[Cc]/NOTICE")
if(notices)
  list(GET notices 0 notice)
  install(FILES "${notice}" DESTINATION pqcsim/licences RENAME SystemC-NOTICE)
else()
  message(WARNING "Found no NOTICE of SystemC under ${prefix}; add it before you share this build.")
endif()
install(FILES LICENSE DESTINATION pqcsim/licences RENAME SystemC-LICENSE)  # Apache-2.0, as is ours
install(FILES "${PQCSIM_JSON_INCLUDE_DIR}/../share/doc/nlohmann-json3-dev/copyright"
  DESTINATION pqcsim/licences RENAME nlohmann-json-LICENSE OPTIONAL)
