<?xml version="1.0" encoding="UTF-8"?>
<TextureAtlas imagePath="art/page.png" scale="2">
  <SubTexture name="불꽃0000" x="0" y="0" width="8" height="6" frameX="-1" frameY="-2" frameWidth="10" frameHeight="10" pivotX="4.5" pivotY="9"/>
  <SubTexture name="불꽃0001" x="8" y="0" width="6" height="8" rotated="true"/>
</TextureAtlas>
