<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-life-rle">
    <comment>Game of Life pattern</comment>
    <sub-class-of type="text/plain"/>
    <icon name="warplife"/>
    <glob pattern="*.rle" weight="60"/>
    <magic priority="60">
      <match type="string" offset="0" value="#CXRLE"/>
    </magic>
  </mime-type>
</mime-info>
