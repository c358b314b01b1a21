<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-life-rle">
    <comment>Game of Life pattern</comment>
    <sub-class-of type="text/plain"/>
    <icon name="warplife"/>
    <!-- image/rle has this glob at 50. Below that, only text becomes a pattern. -->
    <glob pattern="*.rle" weight="40"/>
    <magic priority="60">
      <match type="string" offset="0" value="#CXRLE"/>
      <match type="string" offset="0" value="x = ">
        <match type="string" offset="5:14" value=", y = "/>
      </match>
      <match type="string" offset="0" value="#N ">
        <match type="string" offset="3:4096" value="\nx = "/>
      </match>
      <match type="string" offset="0" value="#C ">
        <match type="string" offset="3:4096" value="\nx = "/>
      </match>
    </magic>
  </mime-type>
</mime-info>
