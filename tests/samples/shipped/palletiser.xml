<mujoco model="palletiser">
  <compiler eulerseq="zyx"/>
  <default>
    <joint axis="0 1 0"/>
    <geom type="capsule" size="0.005"/>
    <default class="driven"><joint range="-60 60"/></default>
  </default>
  <worldbody>
    <geom type="plane" size="1 1 0.1"/>
    <body name="turret" pos="0 0 0.05">
      <joint name="turn" class="driven" axis="0 0 1"/>
      <geom type="cylinder" size="0.03 0.01"/>
      <body name="upper">
        <joint name="lift" class="driven" ref="10"/>
        <geom fromto="0 0 0 0 0 0.14"/>
        <body name="fore" pos="0 0 0.14">
          <joint name="elbow"/>
          <geom fromto="-0.04 0 0 0.15 0 0"/>
          <site name="tool" pos="0.15 0 0" euler="0 90 0"/>
        </body>
      </body>
      <body name="crank">
        <joint name="reach" class="driven"/>
        <geom fromto="0 0 0 -0.04 0 0"/>
        <body name="rod" pos="-0.04 0 0">
          <joint name="pin"/>
          <geom fromto="0 0 0 0 0 0.14"/>
        </body>
      </body>
    </body>
  </worldbody>
  <equality>
    <connect body1="rod" body2="fore" anchor="0 0 0.14"/>
  </equality>
  <actuator>
    <position joint="turn"/>
    <position joint="lift"/>
    <position joint="reach"/>
  </actuator>
</mujoco>
