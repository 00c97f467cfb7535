# Two to ten replicas behind a Service: see docs/fleet.md. Push the image where your cluster finds
# it, name it below, and:
#
#   kubectl apply -f docker/kubernetes.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worldseed
  labels:
    app.kubernetes.io/name: worldseed
spec:
  # No count of replicas: each apply would undo the autoscaler's.
  selector:
    matchLabels:
      app.kubernetes.io/name: worldseed
  strategy:
    rollingUpdate:
      maxUnavailable: 0
      maxSurge: 1
  template:
    metadata:
      labels:
        app.kubernetes.io/name: worldseed
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      # The Service would otherwise set WORLDSEED_PORT to a URL, and the server would not start.
      enableServiceLinks: false
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: worldseed
      containers:
        - name: worldseed
          image: worldseed:0.1.0
          args:
            - serve
            # The default counts the node's cores, not the pod's share of them.
            - --workers=2
            - --cache-mb=256
            - --memo-mb=128
            - --jobs-mb=1152
            - --bodies-mb=256
            # A pod gets SIGTERM before every node has stopped sending it requests.
            - --stop-delay=5
            - --grace=25
            - --access-log
            # Behind an ingress, name its network, or all clients have its address:
            # - --trusted-proxies=10.0.0.0/8
            # For keys, add this and the volume at the end. Presets go likewise.
            # - --api-keys=/etc/worldseed/keys.txt
          env:
            # A shared cache is used if this secret exists.
            - name: WORLDSEED_CACHE_URL
              valueFrom:
                secretKeyRef:
                  name: worldseed
                  key: cache-url
                  optional: true
          ports:
            - name: http
              containerPort: 8080
          # Memory is the four budgets above, and 256 MB for connections, threads and the allocator.
          # CPU has no limit: heavy jobs would spend the quota, and stall tiles and probes with it.
          resources:
            requests:
              cpu: "2"
              memory: 2Gi
            limits:
              memory: 2Gi
          readinessProbe:
            httpGet:
              path: /readyz
              port: http
            periodSeconds: 2
            timeoutSeconds: 2
          livenessProbe:
            httpGet:
              path: /healthz
              port: http
            periodSeconds: 10
            timeoutSeconds: 5
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          # volumeMounts: [{name: keys, mountPath: /etc/worldseed, readOnly: true}]
      # volumes: [{name: keys, secret: {secretName: worldseed-keys}}]
---
# /metrics is on this port too, and needs no key: have an ingress keep it from the public.
apiVersion: v1
kind: Service
metadata:
  name: worldseed
  labels:
    app.kubernetes.io/name: worldseed
spec:
  selector:
    app.kubernetes.io/name: worldseed
  ports:
    - name: http
      port: 80
      targetPort: http
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worldseed
  labels:
    app.kubernetes.io/name: worldseed
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: worldseed
  minReplicas: 2
  maxReplicas: 10
  # By CPU alone: the caches fill their memory at any load.
  metrics:
    - type: Resource
      resource:
        name: cpu
        target:
          type: Utilization
          averageUtilization: 60
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: worldseed
  labels:
    app.kubernetes.io/name: worldseed
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: worldseed
