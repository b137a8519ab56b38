<root BTCPP_format="4">
  <BehaviorTree ID="Rover">
    <ReactiveSequence name="safety">
      <IsHardwareSafe/>
      <IsEStopInactive/>
      <ReactiveFallback name="priorities">
        <ReactiveSequence name="emergency">
          <IsEmergencyDetected/>
          <EmergencyStop/>
        </ReactiveSequence>
        <ReactiveSequence name="recharge">
          <IsBatteryLow/>
          <ReturnToChargingStation/>
        </ReactiveSequence>
        <ReactiveSequence name="mission">
          <IsLocalized/>
          <IsPathValid/>
          <Parallel success_count="3" failure_count="1">
            <FollowPlannedPath/>
            <UpdateMap/>
            <MonitorEnvironment/>
          </Parallel>
        </ReactiveSequence>
        <Sequence name="recover">
          <RotateInPlace/>
          <AttemptRelocalization/>
        </Sequence>
      </ReactiveFallback>
    </ReactiveSequence>
  </BehaviorTree>
</root>
