<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="Week 4" tests="6">
  <testsuite name="ada" tests="2" failures="0" errors="0" skipped="0">
    <testcase classname="ada" name="pool-instructions"><properties><property name="points" value="3"/><property name="max_points" value="3"/></properties></testcase>
    <testcase classname="ada" name="row-or-column.cu"><properties><property name="points" value="3"/><property name="max_points" value="3"/></properties></testcase>
  </testsuite>
  <testsuite name="Élodie" tests="2" failures="2" errors="0" skipped="0">
    <testcase classname="Élodie" name="pool-instructions"><properties><property name="points" value="1"/><property name="max_points" value="3"/></properties><failure type="wrong" message="1 of 3 points"/></testcase>
    <testcase classname="Élodie" name="row-or-column.cu"><properties><property name="points" value="0"/><property name="max_points" value="3"/></properties><failure type="wrong" message="0 of 3 points"/></testcase>
  </testsuite>
  <testsuite name="0042" tests="2" failures="2" errors="0" skipped="0">
    <testcase classname="0042" name="pool-instructions"><properties><property name="points" value="0"/><property name="max_points" value="3"/></properties><failure type="wrong" message="0 of 3 points"/></testcase>
    <testcase classname="0042" name="row-or-column.cu"><properties><property name="points" value="2"/><property name="max_points" value="3"/></properties><failure type="wrong" message="2 of 3 points"/></testcase>
  </testsuite>
</testsuites>
