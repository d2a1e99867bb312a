<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-iklab">
    <comment>iklab scene, exercise or slides</comment>
    <sub-class-of type="application/json"/>
    <icon name="iklab"/>
    <glob pattern="*.iklab"/>
    <glob pattern="*.iklesson"/>
    <glob pattern="*.ikslides"/>
  </mime-type>
</mime-info>
