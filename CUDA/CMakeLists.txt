target_sources(dioid_objects PRIVATE absent.c)
