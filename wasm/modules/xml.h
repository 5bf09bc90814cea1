// The module that reads GPX traces and writes the sample town. It holds libxml2, and needs no map.
#include <xodr/unstable/xml.h>

#include "../export.h"

EXPORT(xodr_xml_reader_create);
EXPORT(xodr_xml_read);
EXPORT(xodr_xml_write);
