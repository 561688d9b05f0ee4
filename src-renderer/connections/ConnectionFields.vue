<script setup lang="ts">
import { NCheckbox } from 'naive-ui'
import { t } from '../../language'
import type { SecretName } from '../../src-main/api/connections'
import ColourPicker from './ColourPicker.vue'
import type { ConnectionForm } from './connection-form'
import FormPart from './FormPart.vue'
import PemField from './PemField.vue'
import SecretField from './SecretField.vue'
import TextField from './TextField.vue'

const form = defineModel<ConnectionForm>({ required: true })

function secret(name: SecretName): InstanceType<typeof SecretField>['$props'] {
  const { typed, origins } = form.value
  return {
    name,
    modelValue: typed[name],
    origin: origins[name],
    'onUpdate:modelValue': (text) => (typed[name] = text),
    'onUpdate:origin': (origin) => (origins[name] = origin),
  }
}

function has(name: SecretName): boolean {
  return Boolean(form.value.typed[name] || form.value.origins[name])
}
</script>

<template>
  <div class="form-rows">
    <div>
      <span>{{ t('Name') }}</span>
      <div class="pair">
        <TextField v-model="form.name" :label="t('Name')" :placeholder="t('Optional')" :maxlength="80" />
        <ColourPicker v-model="form.colour" />
      </div>
    </div>
    <div>
      <span>{{ t('Host') }}</span>
      <div class="pair">
        <TextField v-model="form.host" :label="t('Host')" />
        <TextField v-model="form.port" class="short" :label="t('Port')" />
      </div>
    </div>
    <div>
      <span>{{ t('Database') }}</span>
      <TextField v-model="form.db" class="short" :label="t('Database')" />
    </div>
    <div>
      <span>{{ t('User') }}</span>
      <TextField v-model="form.username" :label="t('User')" placeholder="default" />
    </div>
    <SecretField v-bind="secret('password')" />
  </div>

  <FormPart v-model="form.sentinel.isOn" :title="t('The host is a Sentinel')">
    <div>
      <span>{{ t('Master') }}</span>
      <TextField
        v-model="form.sentinel.name"
        :label="t('Master')"
        :placeholder="t('Leave empty to choose from a list')"
      />
    </div>
    <div>
      <span>{{ t('Other sentinels') }}</span>
      <TextField
        v-model="form.sentinel.others"
        :label="t('Other sentinels')"
        placeholder="host:26379, host:26379"
      />
    </div>
    <div>
      <span>{{ t('Sentinel user') }}</span>
      <TextField v-model="form.sentinel.username" :label="t('Sentinel user')" placeholder="default" />
    </div>
    <SecretField v-bind="secret('sentinelPassword')" />
  </FormPart>

  <FormPart v-model="form.tls.isOn" :title="t('Use TLS')">
    <div>
      <span />
      <div>
        <NCheckbox v-model:checked="form.tls.verify">{{ t('Verify the server’s certificate') }}</NCheckbox>
        <p v-if="!form.tls.verify" class="caution">
          {{ t('Anyone on the way could then pose as the server, and read the password.') }}
        </p>
      </div>
    </div>
    <div>
      <span>{{ t('CA certificate') }}</span>
      <PemField v-model="form.tls.ca" holds="certificates" :label="t('CA certificate')" />
    </div>
    <div>
      <span>{{ t('Server name') }}</span>
      <TextField
        v-model="form.tls.serverName"
        :label="t('Server name')"
        :placeholder="t('The same as the host')"
      />
    </div>
    <div>
      <span>{{ t('Client certificate') }}</span>
      <PemField v-model="form.tls.certificate" holds="certificates" :label="t('Client certificate')" />
    </div>
    <SecretField v-bind="secret('tlsKey')" />
    <SecretField v-if="has('tlsKey') || has('tlsKeyPassphrase')" v-bind="secret('tlsKeyPassphrase')" />
  </FormPart>

  <FormPart v-model="form.ssh.isOn" :title="t('Go through an SSH tunnel')">
    <div>
      <span>{{ t('SSH host') }}</span>
      <div class="pair">
        <TextField
          v-model="form.ssh.host"
          :label="t('SSH host')"
          @update:model-value="form.ssh.hostKey = ''"
        />
        <TextField
          v-model="form.ssh.port"
          class="short"
          :label="t('SSH port')"
          @update:model-value="form.ssh.hostKey = ''"
        />
      </div>
    </div>
    <div>
      <span>{{ t('SSH user') }}</span>
      <TextField v-model="form.ssh.username" :label="t('SSH user')" />
    </div>
    <SecretField v-bind="secret('sshPassword')" />
    <SecretField v-bind="secret('sshKey')" />
    <SecretField v-if="has('sshKey') || has('sshKeyPassphrase')" v-bind="secret('sshKeyPassphrase')" />
    <div>
      <span>{{ t('Host key') }}</span>
      <TextField
        v-model="form.ssh.hostKey"
        :label="t('Host key')"
        :placeholder="t('Shown for you to check when you first connect')"
      />
    </div>
  </FormPart>
</template>

<style scoped>
.pair {
  display: flex;
  gap: 8px;
}

.short {
  flex: none;
  width: 80px;
}

.caution {
  color: var(--warning);
  font-size: 12px;
}
</style>
