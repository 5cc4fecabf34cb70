// The report that `objro run` asks for; loader/format/report.h has its form.
#pragma once

// Arranges for a report when the process ends, if the environment asks for one.
void report_start(void);
